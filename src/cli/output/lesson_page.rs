//! Joining the page's files and the measurements into one document.

use anyhow::Result;

use crate::lesson::Lesson;
use crate::text::escape;

const TEMPLATE: &str = include_str!("../../../web/lesson/page.html");
const STYLES: [&str; 4] = [
    include_str!("../../../web/shared/page.css"),
    include_str!("../../../web/shared/controls.css"),
    include_str!("../../../web/shared/drawings.css"),
    include_str!("../../../web/lesson/pictures.css"),
];
/// Plain scripts, so what they declare is global.
const SHARED_SCRIPTS: [&str; 8] = [
    include_str!("../../../web/shared/arrays.js"),
    include_str!("../../../web/shared/dom.js"),
    include_str!("../../../web/shared/words.js"),
    include_str!("../../../web/shared/controls.js"),
    include_str!("../../../web/shared/chart.js"),
    include_str!("../../../web/shared/board.js"),
    include_str!("../../../web/shared/playback.js"),
    include_str!("../../../web/lesson/parts.js"),
];
/// Modules, so each has a scope of its own.
const PICTURE_SCRIPTS: [&str; 8] = [
    include_str!("../../../web/lesson/pictures/introduction.js"),
    include_str!("../../../web/lesson/pictures/race.js"),
    include_str!("../../../web/lesson/pictures/frontiers.js"),
    include_str!("../../../web/lesson/pictures/cost.js"),
    include_str!("../../../web/lesson/pictures/memory.js"),
    include_str!("../../../web/lesson/pictures/threads.js"),
    include_str!("../../../web/lesson/pictures/solution.js"),
    include_str!("../../../web/lesson/pictures/trade.js"),
];

pub fn render(lesson: &Lesson) -> Result<String> {
    // Without a `<`, nothing in a user's label can end the element or open a comment.
    let data = escape::json(&serde_json::to_string(lesson)?).replace('<', "\\u003c");
    let scripts = [
        elements("script", r#" id="lesson" type="application/json""#, &[&data]),
        elements("script", "", &SHARED_SCRIPTS),
        elements("script", r#" type="module""#, &PICTURE_SCRIPTS),
    ];
    Ok(TEMPLATE
        .replace("<!-- styles -->", &elements("style", "", &STYLES))
        .replace("<!-- scripts -->", &scripts.concat()))
}

fn elements(tag: &str, attributes: &str, contents: &[&str]) -> String {
    contents.iter().map(|content| format!("<{tag}{attributes}>\n{content}</{tag}>\n")).collect()
}
