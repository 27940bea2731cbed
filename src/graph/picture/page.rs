//! Lays the panels of a picture out on a page, with their captions, their paths and a legend.

use super::of_graph::GraphScene;
use super::scene::{BOTH_SIDES, SHADES, Scene, Visit};
use crate::base::report::Side;
use crate::graph::picture::scene::COSTLY;
use crate::graph::query::{Query, number_of};
use crate::solver::{AnyState, Sketch, StateRef};
use crate::text::escape::xml;

/// The lengths of the page's parts, in pixels.
const MARGIN: f64 = 16.0;
const TITLE_HEIGHT: f64 = 40.0;
const CAPTION_HEIGHT: f64 = 46.0;
const LEGEND_HEIGHT: f64 = 28.0;
const LEAST_WIDTH: f64 = 760.0;

#[derive(Clone, Copy)]
enum Marker {
    Start,
    Goal,
    Meeting,
}

impl Marker {
    fn at(self, [x, y]: [f64; 2], pixel: f64) -> String {
        let shape = match self {
            Self::Start => r##"<circle r="7" fill="#005a8c""##,
            Self::Goal => r##"<rect x="-6" y="-6" width="12" height="12" fill="#c24a00""##,
            Self::Meeting => r##"<path d="M0-10l8 10-8 10-8-10z" fill="#c2188f""##,
        };
        format!(
            r#"{shape} stroke="white" stroke-width="2" transform="translate({x} {y}) scale({pixel:.4})"/>"#
        )
    }
}

struct Panel {
    caption: [String; 2],
    visits: Vec<Visit>,
    path: Vec<u32>,
    meeting: Option<u32>,
}

pub(in crate::graph) struct Picture<'a> {
    query: &'a Query,
    scene: Box<dyn Scene + 'a>,
    panels: Vec<Panel>,
    /// By side: the present panel's expansions, each with its parent.
    expanded: [Vec<(u32, Option<u32>)>; 2],
    /// For each node, a bit for each side that has expanded it.
    sides: Vec<u8>,
}

impl<'a> Picture<'a> {
    /// Returns `None` for a graph without coordinates.
    pub fn new(query: &'a Query) -> Option<Self> {
        let scene: Box<dyn Scene> = match query.network().map() {
            Some(map) => Box::new(&map.layout),
            None => Box::new(GraphScene::new(
                query.network(),
                &query.graph.coordinates.as_ref()?.points,
            )),
        };
        Some(Self {
            query,
            scene,
            panels: Vec::new(),
            expanded: Default::default(),
            sides: vec![0; query.network().numbers()],
        })
    }

    /// The drawing of one panel, in the scene's coordinates.
    fn drawing(&self, panel: &Panel, pixel: f64) -> String {
        let points: String = panel
            .path
            .iter()
            .map(|&node| self.scene.centre(node))
            .map(|[x, y]| format!("{x},{y} "))
            .collect();
        let line = |colour: &str, width: f64| {
            format!(
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{:.4}" stroke-linejoin="round"/>"#,
                width * pixel
            )
        };
        let goals = self.query.goals.iter().map(|&goal| (Marker::Goal, goal));
        let marked = panel
            .meeting
            .map(|node| (Marker::Meeting, node))
            .into_iter()
            .chain(goals)
            .chain([(Marker::Start, self.query.start)]);
        let markers: String =
            marked.map(|(marker, node)| marker.at(self.scene.centre(node), pixel)).collect();
        let visits = self.scene.visits(&panel.visits, pixel);
        format!(
            r##"<use href="#below"/>{visits}{}{}<use href="#above"/>{markers}"##,
            line("white", 4.0),
            line("#111", 2.0)
        )
    }

    /// A row that explains each colour and marker that some panel uses.
    fn legend(&self) -> String {
        let swatch = |colours: &[&str]| -> String {
            let width = 24 / colours.len();
            colours
                .iter()
                .enumerate()
                .map(|(at, colour)| {
                    format!(
                        r#"<rect x="{}" y="-6" width="{width}" height="12" fill="{colour}"/>"#,
                        at * width
                    )
                })
                .collect()
        };
        let uses = |colours: &[&str]| {
            self.panels
                .iter()
                .flat_map(|panel| &panel.visits)
                .any(|visit| colours.contains(&visit.colour))
        };
        let map = self.query.network().map();
        let has_costly_ground =
            map.is_some_and(|map| map.layout.terrain.iter().any(|ground| ground.cost() > 1));
        let marker = |marker: Marker| marker.at([16.0, 0.0], 1.0);
        let entries = [
            Some((marker(Marker::Start), "start")),
            Some((marker(Marker::Goal), "goal")),
            self.panels
                .iter()
                .any(|panel| panel.meeting.is_some())
                .then(|| (marker(Marker::Meeting), "meeting")),
            Some((r##"<path d="M0 0h24" stroke="#111" stroke-width="2"/>"##.into(), "path")),
            Some((swatch(&SHADES[0]), "expanded from the start, early to late")),
            uses(&SHADES[1]).then(|| (swatch(&SHADES[1]), "from the goal")),
            uses(&[BOTH_SIDES]).then(|| (swatch(&[BOTH_SIDES]), "both")),
            has_costly_ground.then(|| (swatch(&[COSTLY]), "costly")),
        ];
        let mut x = 0;
        let entry = |(sign, text): (String, &str)| {
            let placed = format!(
                r#"<g transform="translate({x})">{sign}<text x="29" y="4" font-size="12">{text}</text></g>"#
            );
            x += 42 + 6 * text.len();
            placed
        };
        entries.into_iter().flatten().map(entry).collect()
    }
}

impl Sketch for Picture<'_> {
    fn add(&mut self, side: Side, state: &dyn AnyState, parent: Option<&dyn AnyState>) {
        let (node, bit) = (number_of(state), 1 << side as usize);
        if self.sides[node as usize] & bit == 0 {
            self.sides[node as usize] |= bit;
            self.expanded[side as usize].push((node, parent.map(number_of)));
        }
    }

    fn end_panel(&mut self, caption: [String; 2], path: &[StateRef], meeting: Option<usize>) {
        let mut visits = Vec::new();
        for (expanded, shades) in std::mem::take(&mut self.expanded).into_iter().zip(SHADES) {
            visits.extend(expanded.iter().enumerate().map(|(at, &(node, parent))| {
                let colour = if self.sides[node as usize] == 3 {
                    BOTH_SIDES
                } else {
                    shades[at * shades.len() / expanded.len()]
                };
                Visit { node, parent, colour }
            }));
        }
        self.sides.fill(0);
        let path = Vec::from_iter(path.iter().map(|state| number_of(&**state)));
        self.panels.push(Panel {
            caption,
            visits,
            meeting: meeting.map(|index| path[index]),
            path,
        });
    }

    fn to_svg(&self) -> String {
        let columns = if self.panels.len() == 4 { 2 } else { self.panels.len().clamp(1, 3) };
        let (room, size) = ([LEAST_WIDTH, 560.0, 440.0][columns - 1], self.scene.size());
        let pixel = size[0].max(size[1]) / room;
        let [width, height] = size.map(|length| length / pixel);
        let step = [width.max(280.0) + MARGIN, height + CAPTION_HEIGHT + MARGIN];
        let page_width = (columns as f64 * step[0]).max(LEAST_WIDTH + MARGIN).round() + MARGIN;
        let bottom = (TITLE_HEIGHT + self.panels.len().div_ceil(columns) as f64 * step[1]).round();
        let panel = |(at, panel): (usize, &Panel)| {
            let (x, y) = (
                MARGIN + (at % columns) as f64 * step[0],
                TITLE_HEIGHT + (at / columns) as f64 * step[1],
            );
            let [heading, detail] = panel.caption.each_ref().map(|text| xml(text));
            format!(
                r##"<g transform="translate({x:.0} {y:.0})"><text y="18" font-size="16" font-weight="bold">{heading}</text><text y="37" font-size="13">{detail}</text>
<rect y="{CAPTION_HEIGHT}" width="{width:.1}" height="{height:.1}" fill="none" stroke="#ccc"/>
<g transform="translate(0 {CAPTION_HEIGHT}) scale({:.6})">{}</g></g>
"##,
                1.0 / pixel,
                self.drawing(panel, pixel)
            )
        };
        let Query { graph, start, goals, .. } = self.query;
        let goal =
            if let [goal] = goals[..] { graph.network.name(goal) } else { "any goal".into() };
        let title = xml(&format!("{graph}: from {} to {goal}", graph.network.name(*start)));
        let ([below, above], page_height) = (self.scene.layers(pixel), bottom + LEGEND_HEIGHT);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}" height="{page_height}" viewBox="0 0 {page_width} {page_height}" font-family="sans-serif">
<title>{title}</title><defs><g id="below">{below}</g><g id="above">{above}</g></defs>
<rect width="100%" height="100%" fill="white"/><text x="{MARGIN}" y="28" font-size="18">{title}</text>
{}<g transform="translate(6 {})">{}</g></svg>
"#,
            self.panels.iter().enumerate().map(panel).collect::<String>(),
            bottom + 6.0,
            self.legend()
        )
    }
}
