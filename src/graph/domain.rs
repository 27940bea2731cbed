//! Opens `graph:FILE` and `map:FILE`, and lets the commands read their queries from text.

use std::f64::consts::SQRT_2;
use std::path::Path;
use std::sync::Arc;

use super::grid::Terrain;
use super::loaded::Graph;
use super::queries::Queries;
use super::query::{Query, first_node, goals};
use super::read;
use crate::base::error::Error;
use crate::solver::{
    AnyDomain, CostRule, DomainSource, GraphOptions, InstanceReader, InstanceRef, Notation,
};
use crate::text::lines::Lines;
use crate::text::read_options::ReadOptions;

/// The prefix of each kind of file, and the endings with which it may be left out.
const KINDS: [(&str, &[&str]); 2] =
    [("graph", &[".gr", ".el", ".wel"]), ("map", &[".map", ".lay"])];

/// The kind and the path of the file that `name` stands for, if it is a graph or a map.
pub(crate) fn kind_and_path(name: &str) -> Option<(&'static str, &str)> {
    let prefixed = KINDS
        .iter()
        .find_map(|&(kind, _)| Some((kind, name.strip_prefix(kind)?.strip_prefix(':')?)));
    let lower = name.to_lowercase();
    let has_ending = |ending: &&str| lower.trim_end_matches(".gz").ends_with(ending);
    prefixed.or_else(|| {
        KINDS
            .iter()
            .find(|(_, endings)| endings.iter().any(has_ending))
            .map(|&(kind, _)| (kind, name))
    })
}

pub(crate) fn open_graph(source: &DomainSource) -> Result<Graph, Error> {
    let (kind, path) = kind_and_path(source.name).expect("the domain has claimed this name");
    let (options, is_unit) = (&source.graph, source.cost_rule.is_some());
    if let Some(rule) = source.cost_rule.filter(|&rule| rule != CostRule::Unit) {
        return Err(Error::unsupported(format!(
            "the cost rule `{rule}` is for boards; a {kind} has its own costs, or `unit`"
        )));
    } else if kind == "graph" && (options.neighbours.is_some() || options.diagonal_cost.is_some()) {
        return Err(Error::unsupported("--neighbours and --diagonal-cost are for maps"));
    } else if kind == "map" && options.is_directed {
        return Err(Error::unsupported("--directed is for graphs"));
    }
    // Reads one file, and puts its name on each error and each new note.
    let with_file =
        |path: &Path, old_notes: usize, read: &dyn Fn(Lines) -> Result<Graph, Error>| {
            let mut graph =
                read((source.open)(path)?).map_err(|error| error.in_file(path.display()))?;
            Arc::make_mut(&mut graph.notes)[old_notes..]
                .iter_mut()
                .for_each(|note| *note = format!("{}: {note}", path.display()));
            Ok::<_, Error>(graph)
        };
    let mut graph = with_file(path.as_ref(), 0, &|lines| match kind {
        "graph" => Graph::of_graph_lines(lines, options.is_directed, !is_unit),
        _ => open_map(lines, options, is_unit),
    })?;
    if let Some(path) = &options.estimates {
        graph =
            with_file(path, graph.notes.len(), &|lines| graph.clone().with_estimate_lines(lines))?;
    }
    if let Some(path) = &options.coordinates {
        graph = with_file(path, graph.notes.len(), &|lines| {
            graph.clone().with_coordinate_lines(lines)
        })?;
    }
    Ok(Graph { name: format!("{kind}:{path}").into(), cost_rule: source.cost_rule, ..graph })
}

fn open_map(lines: Lines, options: &GraphOptions, is_unit: bool) -> Result<Graph, Error> {
    let mut notes = Vec::new();
    let (mut layout, usually_has_diagonals) = read::map(lines, &mut notes)?;
    let has_diagonals =
        options.neighbours.map_or(usually_has_diagonals, |neighbours| neighbours == 8);
    if options.diagonal_cost.is_some() && (!has_diagonals || is_unit) {
        return Err(Error::unsupported(
            "--diagonal-cost needs --neighbours 8, and cannot go with --cost unit",
        ));
    }
    layout
        .terrain
        .iter_mut()
        .filter(|terrain| is_unit && terrain.cost() > 1)
        .for_each(|terrain| *terrain = Terrain::FLOOR);
    let diagonal = options.diagonal_cost.unwrap_or(if is_unit { 1.0 } else { SQRT_2 });
    Graph::of_layout(layout, has_diagonals.then_some(diagonal), notes)
}

impl AnyDomain for Graph {
    fn instance(&self, start: Option<&str>, goal: Option<&str>) -> Result<InstanceRef, Error> {
        Ok(Arc::new(Query::read(self, start, goal)?))
    }

    fn with_start(&self, start: Option<&str>) -> Result<InstanceRef, Error> {
        let start = start.map_or(Ok(first_node(self)), |text| self.network.node(text))?;
        Ok(Arc::new(Query::between(self, start, vec![start])))
    }

    fn with_goal(&self, goal: Option<&str>) -> Result<InstanceRef, Error> {
        Ok(Arc::new(Query::between(self, first_node(self), goals(self, goal)?)))
    }

    fn with_random_goal(&self, random: u64) -> Option<InstanceRef> {
        let (network, index) = (&self.network, (random % self.network.nodes as u64) as usize);
        let goal =
            if network.map().is_some() { network.all_nodes().nth(index)? } else { index as u32 };
        goals(self, None).is_err().then(|| Arc::new(Query::between(self, goal, vec![goal])) as _)
    }

    fn scrambled(
        &self,
        _: &str,
        _: Option<&str>,
        _: Option<Notation>,
    ) -> Result<(String, Notation), Error> {
        Err(Error::unsupported("a scramble needs a board; give a start instead"))
    }

    fn read_instances(
        &self,
        lines: Lines,
        options: ReadOptions,
    ) -> Result<Box<dyn InstanceReader>, Error> {
        Ok(Box::new(Queries::new(self, lines, options)?))
    }

    fn looks_like_state(&self, text: &str) -> bool {
        self.network.find(text).is_some()
    }

    fn has_fixed_start(&self) -> bool {
        self.network.map().is_some_and(|map| map.layout.start.is_some())
    }

    fn shared_bytes(&self) -> u64 {
        self.bytes() as u64
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
