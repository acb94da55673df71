//! A function that the embedding program supplies, such as a player or an evaluator in Python.

use std::fmt;
use std::sync::Arc;

use raceboard_core::text::printable;

/// A function with a name to show for it. It equals only its own clones.
pub struct Callback<F: ?Sized> {
    name: String,
    pub(crate) function: Arc<F>,
}

impl<F: ?Sized> Callback<F> {
    /// Names a function.
    pub fn new(name: &str, function: Arc<F>) -> Self {
        Self {
            name: printable(name),
            function,
        }
    }
}

// Deriving these would demand the same of the function.
impl<F: ?Sized> Clone for Callback<F> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            function: Arc::clone(&self.function),
        }
    }
}

impl<F: ?Sized> PartialEq for Callback<F> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function)
    }
}

impl<F: ?Sized> Eq for Callback<F> {}

impl<F: ?Sized> fmt::Display for Callback<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl<F: ?Sized> fmt::Debug for Callback<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Callback").field(&self.name).finish()
    }
}
