//! Reading the fields of a request, with errors that name them.

use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::base::error::Error;
use crate::base::words::quote;

/// A field that is null is not given.
pub(crate) struct Request(Map<String, Value>);

/// What a field can hold.
pub(crate) trait Field: DeserializeOwned {
    const WANTED: &str;
}

macro_rules! fields {
    ($($($type:ty),+: $wanted:literal;)+) => {
        $($(impl Field for $type { const WANTED: &str = $wanted; })+)+
    };
}

fields! {
    u64, usize: "a whole number from 0";
    f64: "a number";
    bool: "true or false";
    String: "text";
}

impl Request {
    pub fn parse(json: &str) -> Result<Self, Error> {
        let fields = serde_json::from_str(json);
        fields
            .map(Self)
            .map_err(|error| Error::input(format!("the options cannot be read: {error}")))
    }

    pub fn get<T: Field>(&self, name: &str) -> Result<Option<T>, Error> {
        self.value(name).map(|value| read(name, value)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<bool, Error> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    /// None, one or several.
    pub fn list<T: Field>(&self, name: &str) -> Result<Vec<T>, Error> {
        match self.value(name) {
            Some(Value::Array(values)) => values.iter().map(|value| read(name, value)).collect(),
            value => value.into_iter().map(|value| read(name, value)).collect(),
        }
    }

    /// A field that holds the name of a choice.
    pub fn named<T: FromStr<Err: ToString>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.parsed(name, |text| text.parse().map_err(|error: T::Err| error.to_string()))
    }

    /// A field that is read as the command's option is, whether it is text or a number.
    pub fn parsed<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        self.value(name).map(|value| parse_value(name, value, &parse)).transpose()
    }

    /// None, one or several of those.
    pub fn parsed_list<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, Error> {
        let values = match self.value(name) {
            Some(Value::Array(values)) => values.clone(),
            Some(Value::String(text)) => text.split(',').map(|part| part.trim().into()).collect(),
            value => value.into_iter().cloned().collect(),
        };
        values.iter().map(|value| parse_value(name, value, &parse)).collect()
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }
}

fn read<T: Field>(name: &str, value: &Value) -> Result<T, Error> {
    let refusal = |_| {
        Error::input(format!("{name} must be {}, not {}", T::WANTED, quote(&value.to_string())))
    };
    T::deserialize(as_whole(value)).map_err(refusal)
}

fn parse_value<T>(
    name: &str,
    value: &Value,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Error> {
    let text = value.as_str().map_or_else(|| as_whole(value).to_string(), Into::into);
    parse(&text)
        .map_err(|advice| Error::input(format!("{name} cannot be {}: {advice}", quote(&text))))
}

/// People write a million as 1e6.
fn as_whole(value: &Value) -> Value {
    let is_whole = |number: &f64| value.is_f64() && number.fract() == 0.0 && *number >= 0.0;
    value.as_f64().filter(is_whole).map_or_else(|| value.clone(), |number| (number as u64).into())
}
