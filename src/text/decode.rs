//! Turns the bytes of an input file into text, a piece at a time as they arrive.
//!
//! `encoding_rs` does the decoding. If neither the file nor the user names the encoding,
//! `chardetng` guesses it from the first piece that is not plain ASCII.

use flate2::bufread::MultiGzDecoder;
use std::io::BufReader;
use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::error::Error;

/// The bytes of a file, and how to decode them.
pub(crate) struct Source {
    pub bytes: Box<dyn BufRead + Send>,
    /// The encoding that the user named. A byte-order mark in the file overrides it.
    pub encoding: Option<&'static Encoding>,
    /// Whether the file is of a kind that is normally UTF-8, such as a key that this program wrote.
    /// `encoding` then applies only if the file is not UTF-8.
    pub is_usually_utf8: bool,
    /// Tells the user about a choice that was made in reading the file.
    pub note: Box<dyn Fn(String) + Send>,
    /// `None` as long as all the bytes have been ASCII.
    pub decoder: Option<Decoder>,
}

impl Source {
    pub fn new(bytes: impl BufRead + Send + 'static) -> Self {
        let (bytes, note) = (Box::new(bytes), Box::new(drop));
        Self { bytes, encoding: None, is_usually_utf8: false, note, decoder: None }
    }

    /// Unpacks the file as it is read, if it is gzipped.
    pub fn unzipped(mut self, piece_bytes: usize) -> Result<Self, Error> {
        if self.bytes.fill_buf().map_err(unreadable)?.starts_with(b"\x1f\x8b") {
            self.bytes =
                Box::new(BufReader::with_capacity(piece_bytes, MultiGzDecoder::new(self.bytes)));
        }
        Ok(self)
    }

    /// Appends the next piece of the file to `text`, and returns false at the end of the file.
    /// After an error, `text` has everything up to the fault.
    pub fn read(&mut self, text: &mut String, max_line_bytes: usize) -> Result<bool, Error> {
        let mut piece = self.bytes.fill_buf().map_err(unreadable)?.to_vec();
        self.bytes.consume(piece.len());
        if self.decoder.is_none() && !piece.is_empty() && !piece.ends_with(b"\n") {
            // The guess needs whole characters, so the line is read to its end.
            let mut rest = self.bytes.by_ref().take(max_line_bytes as u64);
            rest.read_until(b'\n', &mut piece).map_err(unreadable)?;
        }
        self.decoder =
            self.decoder.take().or_else(|| Some(self.encoding_of(&piece)?.new_decoder()));
        let mut for_ascii = UTF_8.new_decoder();
        let (decoder, before) = (self.decoder.as_mut().unwrap_or(&mut for_ascii), text.len());
        text.reserve(decoder.max_utf8_buffer_length(piece.len()).unwrap_or(0));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&piece, text, piece.is_empty());
        let fault = if let Some(zero) = text[before..].find('\0') {
            text.truncate(before + zero);
            "this is not a text file; save it as plain text, CSV or .xlsx".into()
        } else if result != DecoderResult::InputEmpty {
            format!("this is not valid {}; save the file as UTF-8", decoder.encoding().name())
        } else {
            return Ok(!piece.is_empty());
        };
        Err(Error::input(format!("{fault}, or name its encoding with --encoding")))
    }

    /// The encoding of a file that has `piece` in it, or `None` if that does not matter yet.
    fn encoding_of(&self, piece: &[u8]) -> Option<&'static Encoding> {
        let named = Encoding::for_bom(piece).map(|(marked, _)| marked);
        if let Some(named) = named.or(self.encoding.filter(|_| !self.is_usually_utf8)) {
            return Some(named);
        } else if piece.contains(&0) {
            // Only UTF-16 has zero bytes. Without a mark, it is accepted if its text is ASCII.
            let units = &piece[..piece.len() & !1];
            let gives_ascii = |utf16: &&'static Encoding| utf16.decode(units).0.is_ascii();
            return [UTF_16LE, UTF_16BE].into_iter().find(gives_ascii).or(self.encoding);
        } else if piece.is_ascii() {
            return None;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(piece, true);
        let guess = detector.guess(None, Utf8Detection::Allow);
        if guess != UTF_8 && self.encoding.is_none() {
            let name = guess.name();
            (self.note)(format!("the encoding is guessed to be {name}; --encoding overrides that"));
        }
        self.encoding.filter(|_| guess != UTF_8).or(Some(guess))
    }
}

pub(super) fn unreadable(cause: io::Error) -> Error {
    Error::input(format!("it cannot be read: {cause}"))
}
