//! Joining the page's files and the measurements into one document.

#[path = "../../../web/assembler.rs"]
mod assembler;

use anyhow::Result;

use self::assembler::{Data, File, Page, web_files};
use crate::lesson::Lesson;
use crate::text::escape;

pub fn render(lesson: &Lesson) -> Result<String> {
    // Without a `<`, nothing in a user's label can end the element or open a comment.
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
        ],
        data: Data { id: "lesson", media_type: "application/json", text: &data },
    };
    Ok(page.assemble())
}
