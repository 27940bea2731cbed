//! [`Request`]: the options that a caller gave on the command line or as a JSON object. They are stored by
//! name, and each is parsed to its type when it is looked up.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use super::spec::{Opt, Spec};
use crate::base::error::Error;
use crate::base::words::quote;

#[derive(Clone, Default)]
pub(crate) struct Request {
    /// The name and value of each option, in the order in which they were given.
    pub(super) given: Vec<(String, Value)>,
    /// The text that a message puts before an option's name: `--` on the command line, and
    /// otherwise nothing.
    pub prefix: &'static str,
}

#[derive(Clone)]
pub(crate) enum Value {
    Flag(bool),
    Texts(Vec<OsString>),
}

impl Request {
    /// Reads a JSON object. A field that is null counts as not given.
    #[cfg(any(feature = "playground", feature = "python"))]
    pub fn from_json(json: &str) -> Result<Self, Error> {
        use serde_json::Value as Json;

        let text = |value: &Json| match (value, value.as_f64()) {
            (Json::String(text), _) => text.into(),
            // People write a million as 1e6, and this prints it without a point or an exponent.
            (_, Some(number)) if value.is_f64() => number.to_string().into(),
            _ => value.to_string().into(),
        };
        let fields: serde_json::Map<String, Json> = serde_json::from_str(json)
            .map_err(|error| Error::input(format!("the options cannot be read: {error}")))?;
        let mut request = Self::default();
        for (name, value) in fields {
            match value {
                Json::Null => {}
                Json::Bool(is_set) => request.set(&name, Value::Flag(is_set)),
                Json::Array(items) => {
                    request.set(&name, Value::Texts(items.iter().map(text).collect()))
                }
                value => request.set(&name, Value::Texts(vec![text(&value)])),
            }
        }
        Ok(request)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.given.retain(|(known, _)| known != name);
        self.given.push((name.into(), value));
    }

    /// Sets `option` to `values`, without repeats. It does nothing if `values` is empty.
    pub fn with<T>(mut self, option: &Opt<T>, values: impl IntoIterator<Item: Display>) -> Self {
        let mut texts: Vec<OsString> = Vec::new();
        for text in values.into_iter().map(|value| value.to_string().into()) {
            texts.extend((!texts.contains(&text)).then_some(text));
        }
        if !texts.is_empty() {
            self.set(option.spec.name, Value::Texts(texts));
        }
        self
    }

    pub fn with_flag(mut self, option: &Opt<()>, is_set: bool) -> Self {
        if is_set {
            self.set(option.spec.name, Value::Flag(true));
        }
        self
    }

    pub fn flag(&self, option: &Opt<()>) -> Result<bool, Error> {
        match self.find(option.spec.name) {
            None => Ok(false),
            Some(&Value::Flag(is_set)) => Ok(is_set),
            Some(Value::Texts(_)) => {
                Err(Error::input(format!("{} must be true or false", option.spec.name)))
            }
        }
    }

    /// The value of `option`, if it is given.
    pub fn get<T>(&self, option: &Opt<T>) -> Result<Option<T>, Error> {
        self.only(&option.spec)?.map(|text| parse(option, &text.to_string_lossy())).transpose()
    }

    /// The value of `option`, or else the default that it declares.
    pub fn get_or_default<T>(&self, option: &Opt<T>) -> Result<T, Error> {
        self.get(option)?.map_or_else(|| parse(option, option.spec.default.unwrap_or_default()), Ok)
    }

    pub fn path<T>(&self, option: &Opt<T>) -> Result<Option<PathBuf>, Error> {
        Ok(self.only(&option.spec)?.map(PathBuf::from))
    }

    /// The values of `option`. One text may hold several, with commas between them.
    pub fn list<T>(&self, option: &Opt<T>) -> Result<Vec<T>, Error> {
        let mut values = Vec::new();
        for text in self.texts(&option.spec)? {
            for part in text.to_string_lossy().split(',') {
                values.push(parse(option, part.trim())?);
            }
        }
        Ok(values)
    }

    /// The values of `option` as they were given.
    pub fn texts(&self, option: &Spec) -> Result<&[OsString], Error> {
        match self.find(option.name) {
            None => Ok(&[]),
            Some(Value::Texts(texts)) => Ok(texts),
            Some(Value::Flag(is_set)) => {
                Err(Error::input(format!("{} cannot be {is_set}", option.name)))
            }
        }
    }

    fn only(&self, option: &Spec) -> Result<Option<&OsString>, Error> {
        match self.texts(option)? {
            [_, _, ..] => {
                Err(Error::input(format!("{} takes one value, not several", option.name)))
            }
            texts => Ok(texts.first()),
        }
    }

    fn find(&self, name: &str) -> Option<&Value> {
        self.given.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }
}

fn parse<T>(option: &Opt<T>, text: &str) -> Result<T, Error> {
    (option.parse)(text).map_err(|advice| {
        Error::input(format!("{} cannot be {}: {advice}", option.spec.name, quote(text)))
    })
}
