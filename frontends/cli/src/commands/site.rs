//! The hidden `site`, which the page's own tools use.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_play::Registry;

#[derive(Debug, Args)]
pub(crate) struct Site {
    /// Where to write the page and the weights. Without it, the schema of the page's messages is printed.
    folder: Option<PathBuf>,
}

impl Site {
    pub(crate) fn run(self, registry: &Registry) -> Result<()> {
        match self.folder {
            Some(folder) => raceboard_web::write_site(registry, &folder)?,
            None => writeln!(io::stdout(), "{:#}", raceboard_web::message_schema())?,
        }
        Ok(())
    }
}
