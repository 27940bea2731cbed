//! Files in each encoding that people save them in.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use serde_json::json;

use crate::common::cli::{Run, Shell};

fn deal(roster: impl AsRef<[u8]>, options: &str) -> Run {
    let line = format!("generate sliding:3x3 --seed 1 --names roster --json {options}");
    Shell::new().write("roster", roster).run(&line)
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overridden() {
    let rosters: [(&'static Encoding, [&str; 3]); 4] = [
        (GBK, ["第一位同学", "第二位同学", "第三位同学"]),
        (WINDOWS_1251, ["Первый ученик", "Вторая ученица", "Третий ученик"]),
        (SHIFT_JIS, ["せいと いち", "せいと に", "せいと さん"]),
        (WINDOWS_1252, ["Élève Un", "Zoë Müller", "José Núñez"]),
    ];
    for (encoding, names) in rosters {
        let bytes = encoding.encode(&names.join("\r\n")).0.into_owned();
        let guessed = deal(&bytes, "");
        guessed.assert(0, &format!("guessed to be {}; --encoding overrides", encoding.name()));
        let named = deal(&bytes, &format!("--encoding {}", encoding.name()));
        assert_eq!((guessed.column("name"), named.column("name")), (json!(names), json!(names)));
        assert!(
            !named.err.contains("encoding") && !deal(names.join("\n"), "").err.contains("encoding")
        );
    }
    assert_eq!(deal(b"\xC4\xE0", "--encoding cp1251").column("name"), json!(["Да"]));
    deal("Ann", "--encoding klingon").assert(2, "such as gbk");
}

#[test]
fn the_guess_waits_for_the_first_letter_that_is_not_ascii() {
    let mut roster = "# comment\n".repeat(100_000).into_bytes();
    roster.extend(b"Zo\xEB M\xFCller");
    assert_eq!(deal(roster, "").assert(0, "windows-1252").column("name"), json!(["Zoë Müller"]));
}

#[test]
fn utf16_without_a_mark_is_read_if_it_is_ascii() {
    for (bytes_of, label) in
        [(u16::to_le_bytes as fn(_) -> _, "utf-16le"), (u16::to_be_bytes, "utf-16be")]
    {
        assert_eq!(deal(utf16("Ann\r\nBo\r\n", bytes_of), "").column("name"), json!(["Ann", "Bo"]));
        // Every byte of the last two names is ASCII, although their text is not.
        for name in ["Zoë", "Первый", "学甲"] {
            let roster = utf16(&format!("Ann\n{name}\n"), bytes_of);
            deal(&roster, "").assert(2, "--encoding");
            assert_eq!(
                deal(&roster, &format!("--encoding {label}")).column("name"),
                json!(["Ann", name])
            );
        }
    }
}

#[test]
fn a_byte_that_does_not_fit_the_encoding_is_an_error_at_its_line() {
    deal(b"Ann\nBo\nZo\xEB Lee\n", "--encoding utf-8").assert(2, "line 3: this is not valid UTF-8");
}

#[test]
fn a_key_that_was_dealt_from_a_legacy_roster_matches_legacy_answers() {
    let shell = Shell::new();
    shell.write("roster", GBK.encode("同学").0).write("class", GBK.encode("name,moves\n同学,").0);
    shell
        .run("generate sliding --depth 0 --names roster --key key --encoding gbk")
        .assert(0, "同学");
    shell.run("check sliding --key key --answers class --encoding gbk").assert(0, "1 optimal");
}
