//! Boards, answers and rosters in Excel workbooks.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::Dice;
use crate::common::cli::Shell;

/// A workbook with these sheets, each given by its name and the XML of its rows.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut list, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        list += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        add(
            &format!("xl/worksheets/{id}.xml"),
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    let main = link(0, "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{main}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/workbook.xml",
        &format!(r#"<workbook xmlns:r="{kinds}"><sheets>{list}</sheets></workbook>"#),
    );
    archive.finish().unwrap().into_inner()
}

/// The XML of a table whose rows end in `;` and whose cells end in `|`.
fn rows(table: &str) -> String {
    let mut xml = String::new();
    for (row, cells) in (1..).zip(table.split(';')) {
        xml += &format!(r#"<row r="{row}">"#);
        for (column, cell) in ('A'..).zip(cells.split('|')).filter(|(_, cell)| !cell.is_empty()) {
            xml += &match cell.parse::<f64>() {
                Ok(_) => format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#),
                Err(_) => {
                    format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{cell}</t></is></c>"#)
                }
            };
        }
        xml += "</row>";
    }
    xml
}

fn with_table(table: &str) -> Shell {
    let shell = Shell::new();
    shell.write("book.xlsx", workbook(&[("Class", &rows(table))]));
    shell
}

#[test]
fn a_workbook_is_read_like_a_csv_file() {
    let answers = "Week 3;;|Name|Board|Moves;|Lee, Zoë|1 2 3\n4 0 5|5;|Bo \"B\"|123045|4, 5;|Cy|1 1 3/4 0 5|5";
    let run = with_table(answers).run("check sliding --answers book.xlsx --json");
    assert_eq!(run.column("name"), json!(["Lee, Zoë", "Bo \"B\"", "Cy"]));
    assert_eq!(run.column("verdict"), json!(["optimal", "optimal", "invalid"]));

    for boards in ["1|2|3;4||5;;1|2|3;|4|5", "id|board;1|123405;2|1 2 3/0 4 5", "123405;123045"] {
        let run = with_table(boards).run("sliding --input book.xlsx --json");
        assert_eq!(run.column("length"), json!([1, 2]), "{boards}");
    }
    for roster in ["Lee, Ann;Bo", "Name;Lee, Ann;Bo", "id|Student;1|Lee, Ann;2|Bo"] {
        let run = with_table(roster).run("generate sliding --names book.xlsx --json");
        assert_eq!(run.column("name"), json!(["Lee, Ann", "Bo"]), "{roster}");
    }
}

#[test]
fn the_sheet_that_was_read_is_named() {
    let book = workbook(&[("Empty", ""), ("Boards", &rows("123405")), ("More", &rows("123045"))]);
    let run = Shell::new().write("book.xlsx", book).run("sliding --input book.xlsx --json");
    assert_eq!(run.assert(0, "only the sheet `Boards` is read").column("length"), json!([1]));
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let far_apart = r#"<row r="1"><c r="XFD1"><v>1</v></c></row><row r="999999"><c r="A999999"><v>1</v></c></row>"#;
    for rows in [far_apart, &" ".repeat(65 << 20)] {
        let run = Shell::new()
            .write("book.xlsx", workbook(&[("S", rows)]))
            .run("sliding --input book.xlsx");
        run.assert(2, "unpacks to more than the limit of 64 MiB");
    }
}

#[test]
fn a_damaged_workbook_never_crashes_the_reader() {
    let (shell, mut dice, noise) = (Shell::new(), Dice::new(5), b"09AZ<>\"/&-");
    for round in 0..60 {
        let mut xml = rows("name|moves;Ann|4 5").into_bytes();
        let at = dice.below(xml.len());
        xml[at] = noise[dice.below(noise.len())];
        let mut book = workbook(&[("S", &String::from_utf8(xml).unwrap())]);
        book.truncate(if round % 6 == 0 { 4 + dice.below(book.len()) } else { book.len() });
        let run = shell.write("book.xlsx", book).run("check sliding 123045 --answers book.xlsx");
        assert!((0..=2).contains(&run.code), "{run:?}");
    }
}
