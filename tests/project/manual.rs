//! The commands in the README and the manual print what those pages say they do.
//!
//! In a `console` block, each line below a `$ …` line must be a line of its output, and
//! it must exit with 0 unless it ends in `# exit N`. The Rust examples run as doctests.
#![cfg(feature = "cli")]

use std::fs;
use std::path::PathBuf;

use crate::common::cli::{Run, Shell};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md".into()]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// `cat` and `printf` only show and make files, and Windows has neither.
fn run_example(shell: &Shell, command: &str) -> Run {
    let words = shlex::split(command).unwrap();
    let out = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["cat", file] => shell.read(file),
        ["printf", text, ">", file] => shell.write(file, text.replace("\\n", "\n")).read(file),
        _ => return shell.typed(command),
    };
    Run { code: 0, out, err: String::new() }
}

#[test]
fn console_examples_print_what_is_shown() {
    let mut commands = 0;
    for (path, page) in pages() {
        let shell = Shell::new();
        shell.copy_in("examples", "examples");
        for example in blocks(&page, "console").flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let (command, code) = line.split_once("  # exit ").unwrap_or((line, "0"));
            let run = run_example(&shell, command);
            assert_eq!(run.code.to_string(), code, "{}: {command}", path.display());
            for line in shown.lines() {
                assert!(
                    run.out.lines().any(|printed| printed == line),
                    "{}: `{line}` is not in {run:#?}",
                    path.display()
                );
            }
            commands += 1;
        }
    }
    assert!(commands >= 7);
}

#[test]
fn puzzle_file_examples_can_be_solved() {
    let page = fs::read_to_string("docs/puzzle-files.md").unwrap();
    let lengths: Vec<_> = blocks(&page, "toml")
        .map(|file| {
            Shell::new().write("a.toml", file).run("a.toml --json").column("length")[0].as_u64()
        })
        .collect();
    assert_eq!(lengths, [Some(10), Some(4)]);
}

/// The names by which links refer to the headings of a page.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    page.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn links_lead_to_files_and_headings() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let has_heading =
                || anchors(&fs::read_to_string(target).unwrap()).contains(&heading.into());
            assert!(heading.is_empty() || has_heading(), "{}: {link}", path.display());
        }
    }
}
