//! Builds the *lesson*, a web page that teaches the trade-offs of search algorithms, as one HTML file that
//! holds its styles, scripts and measurements.

#[path = "../../../web/assembler.rs"]
mod assembler;

use anyhow::Result;

use self::assembler::{Data, File, Page, web_files};
use crate::lesson::Lesson;
use crate::text::escape;

pub fn render(lesson: &Lesson) -> Result<String> {
    // The data goes inside an HTML element. With every `<` escaped, a tile's label cannot close
    // that element or open a comment.
    let data = escape::json(&serde_json::to_string(lesson)?).replace('<', "\\u003c");
    let page = Page {
        template: include_str!("../../../web/lesson/page.html"),
        styles: web_files!["lesson/pictures.css"],
        modules: web_files!["lesson/parts.js"],
        entry_points: web_files![
            "lesson/pictures/introduction.js",
            "lesson/pictures/race.js",
            "lesson/pictures/frontiers.js",
            "lesson/pictures/cost.js",
            "lesson/pictures/memory.js",
            "lesson/pictures/threads.js",
            "lesson/pictures/solution.js",
            "lesson/pictures/trade.js",
            "lesson/pictures/two_ends.js",
        ],
        data: Data { id: "lesson", media_type: "application/json", text: &data },
    };
    Ok(page.assemble())
}
