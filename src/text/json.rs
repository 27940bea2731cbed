//! Reads JSON objects with `serde_json`, as the rows of a table in which the keys are the headings.
//!
//! A value stays text, like a cell of any other table, so that one parser reads the boards of both.

use std::collections::HashMap;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::escape::between_tabs;
use super::lines::{Lines, check_length};
use crate::base::error::Error;

/// The longest object that is parsed whole.
pub(crate) const MAX_OBJECT_BYTES: usize = 4 << 20;
/// The limits on a file of objects that is read as one table.
const MAX_TABLE_BYTES: usize = 16 << 20;
const MAX_KEYS: usize = 64;

/// Objects that lie deeper than this inside lists are not looked for.
const MAX_LIST_DEPTH: usize = 4;

/// Parses the object with which `first` begins, and which may continue on the next `lines`. It may
/// have single quotes, as when Python prints it. No line is consumed. If there is no valid object,
/// the error is the number of bytes that were examined.
pub(crate) fn peek_object(first: &str, lines: &mut Lines) -> Result<Box<RawValue>, usize> {
    let later =
        (0..).map_while(|ahead| Some(format!("\n{}", lines.peek(ahead)?.replace('\n', " "))));
    let (mut examined, mut quote) = (0, None);
    let bytes = first.bytes().chain(later.flat_map(String::into_bytes)).map(|byte| {
        (examined, quote) = (examined + 1, quote.or(b"'\"".contains(&byte).then_some(byte)));
        if quote == Some(byte) { b'"' } else { byte }
    });
    let object =
        Box::deserialize(&mut Deserializer::from_reader(OneByOne(bytes.take(MAX_OBJECT_BYTES))));
    object.map_err(|_| examined)
}

/// Gives out one byte at a time, so that no line after the end of an object is waited for.
struct OneByOne<I>(I);

impl<I: Iterator<Item = u8>> Read for OneByOne<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().take(1).zip(&mut self.0).map(|(place, byte)| *place = byte).count())
    }
}

/// The keys and values of `object`, in the order in which they are written.
pub(crate) fn members(object: &RawValue) -> Vec<(String, &RawValue)> {
    let members: HashMap<String, &RawValue> =
        serde_json::from_str(object.get()).unwrap_or_default();
    let mut members = Vec::from_iter(members);
    members.sort_by_key(|(_, value)| value.get().as_ptr());
    members
}

/// The objects in `value`, which may be one object or a list.
pub(crate) fn objects_in(value: &RawValue) -> Vec<&RawValue> {
    let mut values = vec![value];
    for _ in 0..MAX_LIST_DEPTH {
        values.retain(|value| value.get().contains('{'));
        let items = values
            .into_iter()
            .map(|value| serde_json::from_str(value.get()).unwrap_or(vec![value]));
        values = items.flatten().collect();
    }
    values.retain(|value| value.get().starts_with('{'));
    values
}

/// The text of a cell that holds `value`. A string loses its quotes, and `null` is empty.
pub(crate) fn cell_of(value: &RawValue) -> String {
    let string = serde_json::from_str::<Option<String>>(value.get());
    string.map_or_else(|_| value.get().into(), Option::unwrap_or_default)
}

/// If `lines` are JSON objects, one after another or in a list, returns them as a table with a row
/// for each. Any other text is returned as it is. An object that begins a line keeps that line's
/// number, because the header is put on line 0.
pub(crate) fn objects_as_table(mut lines: Lines) -> Result<Lines, Error> {
    let top: String = (0..4)
        .map_while(|ahead| lines.peek(ahead).map(|line| line.chars().take(99).collect::<String>()))
        .collect();
    if !top
        .trim_start_matches([' ', '\t', '['])
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'))
    {
        return Ok(lines);
    }
    let (memory, mut text) = (lines.memory, String::new());
    for line in lines {
        text += &(line? + "\n");
        check_length(text.len(), memory.line_bytes().min(MAX_TABLE_BYTES))?;
    }
    let values: Result<Vec<&RawValue>, _> = Deserializer::from_str(&text).into_iter().collect();
    let values =
        values.map_err(|cause| Error::input(format!("this is not valid JSON: {cause}")))?;
    let mut objects = Vec::from_iter(values.into_iter().flat_map(objects_in));
    // The rows may be wrapped in one more object, as in `{"answers": […]}`.
    if let [only] = objects[..] {
        let inner =
            Vec::from_iter(members(only).into_iter().flat_map(|(_, value)| objects_in(value)));
        objects = if inner.is_empty() { objects } else { inner };
    }
    let mut keys = Vec::new();
    for (key, _) in objects.iter().flat_map(|object| members(object)) {
        keys.extend((!keys.contains(&key)).then_some(key));
        if keys.len() > MAX_KEYS {
            return Err(Error::input(format!(
                "the objects have more than {MAX_KEYS} different keys"
            )));
        }
    }
    let row = |cells: &mut dyn Iterator<Item = String>| {
        cells.map(|cell| format!("{}\t", between_tabs(&cell))).collect::<String>()
    };
    let mut rows = vec![row(&mut keys.iter().cloned())];
    let breaks = Vec::from_iter(text.matches('\n').map(str::as_ptr));
    for object in objects {
        let line = 1 + breaks.partition_point(|&at| at < object.get().as_ptr());
        rows.resize(rows.len().max(line), String::new());
        let values: HashMap<_, _> = members(object).into_iter().collect();
        rows.push(row(&mut keys
            .iter()
            .map(|key| values.get(key).copied().map_or_else(String::new, cell_of))));
    }
    Ok(Lines::of_rows(rows, 0, memory))
}
