//! Reading a [`Value`] as a type. Unlike serde_json's own reader, it fails with a [`Fault`] that code can look into,
//! and says what it expected in the words of JSON rather than those of Rust.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, Expected, IntoDeserializer, Unexpected, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::{Map, Value};

use super::fault::Fault;

const OBJECT: &str = "an object in braces";

#[derive(Clone, Copy)]
pub(super) struct Reader<'de>(pub(super) &'de Value);

/// The key of an object, which may stand for a number or for one of some words.
#[derive(Clone, Copy)]
struct Key<'de>(&'de str);

fn entries(
    fields: &Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (Key<'_>, Reader<'_>)>, Fault> {
    MapDeserializer::new(fields.iter().map(|(key, value)| (Key(key), Reader(value))))
}

impl Reader<'_> {
    fn mismatch(self, expected: &dyn Expected) -> Fault {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            &Value::Bool(flag) => Unexpected::Bool(flag),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => Unexpected::Signed(whole),
                None => Unexpected::Float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Fault::invalid_type(found, expected)
    }

    fn is_whole<T: TryFrom<i128>>(self) -> bool {
        let whole = self.0.as_number().and_then(|number| number.as_i128());
        whole.is_some_and(|whole| T::try_from(whole).is_ok())
    }
}

/// Methods that take only the values which pass a test.
macro_rules! expect {
    ($($method:ident: $fits:expr, $expected:expr;)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let fits: fn(Self) -> bool = $fits;
            match fits(self) {
                true => self.deserialize_any(visitor),
                false => Err(self.mismatch(&$expected)),
            }
        })*
    };
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            &Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(natural), _) => visitor.visit_u64(natural),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => {
                SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor)
            }
            Value::Object(fields) => entries(fields).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if let Value::Object(fields) = self.0 {
            return visitor.visit_map(entries(fields));
        }
        // A type with no `expecting` of its own gives only its name in Rust.
        let own = (&visitor as &dyn Expected).to_string();
        Err(self.mismatch(&if own.ends_with(name) { OBJECT } else { &own }))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Object(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(fields)))
            }
            other => Err(Fault::unknown_variant(&format!("({other})"), words)),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self
            .0
            .as_array()
            .ok_or_else(|| self.mismatch(&"a list in square brackets"))?;
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(Reader)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let fields = self.0.as_object().ok_or_else(|| self.mismatch(&OBJECT))?;
        visitor.visit_map(entries(fields))
    }

    expect! {
        deserialize_bool: |it| it.0.is_boolean(), "true or false";
        deserialize_i8: Self::is_whole::<i8>, "a whole number from -128 to 127";
        deserialize_u8: Self::is_whole::<u8>, "a whole number from 0 to 255";
        deserialize_u16: Self::is_whole::<u16>, "a whole number from 0 to 65535";
        deserialize_u32: Self::is_whole::<u32>, "a whole number from 0 to 4294967295";
        deserialize_u64: Self::is_whole::<u64>, "a whole number from 0";
        deserialize_f32: |it| it.0.is_number(), "a number";
        deserialize_f64: |it| it.0.is_number(), "a number";
    }

    forward_to_deserialize_any! {
        i16 i32 i64 char str string bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

/// Methods that read a key as a number.
macro_rules! numbered {
    ($($method:ident)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.0.parse() {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => Err(Fault::invalid_type(Unexpected::Str(self.0), &"a whole number")),
            }
        })*
    };
}

impl<'de> Deserializer<'de> for Key<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self.0.into_deserializer())
    }

    numbered! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Key<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
