//! Turns the options of [`crate::options`], which the command shares with Python and the playground web page,
//! into arguments for clap, the command-line parser. It also declares the few options that several
//! subcommands share but that only the command has, such as `--bom` (a byte-order mark for CSV files).

use std::ffi::{OsStr, OsString};
use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::input;
use crate::base::named::{Name, list_names};
use crate::options::table::{GOAL, GOAL_FILE, PUZZLE, options_of};
use crate::options::{Kind, Request, Spec, Value};
use crate::text::escape;
use clap::error::ErrorKind;

/// The arguments of a command that carries out a task.
pub trait TaskArgs {
    /// The task's name in the table of options.
    const TASK: &str;
}

/// The shared options of the subcommand `T`, parsed into a [`Request`].
pub struct Shared<T>(pub(crate) Request, PhantomData<T>);

impl<T: TaskArgs> clap::Args for Shared<T> {
    fn augment_args(command: Command) -> Command {
        // Only a lesson needs no puzzle, since it has standard boards to fall back on.
        let needs_puzzle = T::TASK != "lesson";
        command.args(
            specs(T::TASK)
                .map(|spec| argument(spec).required(needs_puzzle && spec.name == PUZZLE.spec.name)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: TaskArgs> clap::FromArgMatches for Shared<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let request = request(T::TASK, matches);
        let goal = input::goal_in_file(&request).map_err(|error| {
            clap::Error::raw(ErrorKind::Io, escape::line(&format!("{error:#}")))
        })?;
        Ok(Self(request.with(&GOAL, goal), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

/// The options of `task` that go into its [`Request`].
fn specs(task: &str) -> impl Iterator<Item = &'static Spec> {
    let with_file = |spec: &'static Spec| {
        [Some(spec), (spec.name == GOAL.spec.name).then_some(&GOAL_FILE.spec)]
    };
    options_of(task).flat_map(with_file).flatten()
}

fn argument(spec: &'static Spec) -> Arg {
    let names = spec.names.map(|names| format!(" [one of: {}]", list_names(&names())));
    let arg = Arg::new(spec.name)
        .help(format!("{}{}", spec.help, names.unwrap_or_default()))
        .help_heading(spec.heading);
    let valued = |arg: Arg| {
        arg.value_name(spec.value_name)
            .value_parser(Checked(spec))
            .hide_possible_values(true)
            .default_value(spec.default)
    };
    let arg = match spec.kind {
        Kind::Flag => arg.long(spec.long()).action(ArgAction::SetTrue),
        Kind::Value => valued(arg).long(spec.long()),
        Kind::List => valued(arg)
            .long(spec.long())
            .value_name(format!("{},…", spec.value_name))
            .value_delimiter(',')
            .action(ArgAction::Append),
        Kind::Path => valued(arg).long(spec.long()).value_parser(clap::value_parser!(PathBuf)),
        Kind::FreeText => valued(arg).long(spec.long()).allow_hyphen_values(true),
        Kind::Positional => valued(arg),
    };
    match spec.name {
        "scramble" => arg.conflicts_with("start"),
        "goal_file" => arg.conflicts_with("goal"),
        "neighbours" => arg.alias("neighbors"),
        "scatter" => arg.requires("svg"),
        "limit" => arg.requires("all"),
        "summary" => arg.conflicts_with("by_length"),
        _ => arg,
    }
}

fn request(task: &str, matches: &ArgMatches) -> Request {
    let mut request = Request::default();
    request.prefix = "--";
    for spec in
        specs(task).filter(|spec| matches.value_source(spec.name) == Some(ValueSource::CommandLine))
    {
        let texts = matches.get_raw(spec.name).into_iter().flatten().map(OsString::from).collect();
        request.set(
            spec.name,
            if spec.kind == Kind::Flag { Value::Flag(true) } else { Value::Texts(texts) },
        );
    }
    request
}

/// A clap value parser that runs an option's own check, and lists its values for tab completion.
#[derive(Clone)]
struct Checked(&'static Spec);

impl TypedValueParser for Checked {
    type Value = ();

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<(), clap::Error> {
        let check = self.0.check;
        StringValueParser::new().try_map(move |text| check(&text)).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.0.names?().into_iter().flat_map(Name::with_aliases).map(PossibleValue::new),
        ))
    }
}
