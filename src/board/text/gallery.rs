//! The *gallery*: the example puzzles of the `examples` folder. Their files are compiled into the program, so
//! that a user can open each by its name alone. Each file's opening comment supplies a one-sentence summary.

macro_rules! gallery {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../examples/", $name, ".toml")))),+] };
}

/// Each puzzle's name, and the text of its file.
pub(crate) const GALLERY: &[(&str, &str)] =
    gallery!("cube", "frogs", "knights", "one-way", "pancakes", "paying-frogs", "top-spin");

pub(crate) fn gallery_file(name: &str) -> Option<&'static str> {
    GALLERY.iter().find(|(known, _)| *known == name).map(|&(_, file)| file)
}

/// The first sentence of the comment with which `file` begins.
pub(crate) fn summary(file: &str) -> String {
    let comment = Vec::from_iter(file.lines().map_while(|line| line.strip_prefix("# "))).join(" ");
    comment.split_inclusive(". ").next().unwrap_or_default().trim().into()
}
