//! A flag for each of the translator's named options.

use clap::{Arg, ArgAction, ArgMatches, Command, Error};
use ferry_translator::{NamedOption, Options};

/// The options whose flags were given, with their values.
#[derive(Default)]
pub struct NamedFlags(Vec<(&'static NamedOption, String)>);

impl NamedFlags {
    pub fn apply(&self, options: &mut Options) {
        for (option, value) in &self.0 {
            option.set(options, value).expect("the value was read with its flag");
        }
    }
}

/// A switch is `--NAME`, or `--no-NAME` if it is on by default.
fn flag(option: &'static NamedOption) -> Arg {
    let (name, default) = (option.name(), option.get(&Options::default()));
    let help = option.description().trim_end_matches('.');
    let flag = Arg::new(name);
    match (option.is_switch(), &*default) {
        (true, "true") => {
            let help = format!("Turns this off: {help}");
            flag.long(format!("no-{name}")).help(help).num_args(0).default_missing_value("false")
        }
        (true, _) => flag.long(name).help(help).num_args(0).default_missing_value("true"),
        (false, _) => {
            let help = format!("{help} [default: {default}]");
            flag.long(name).help(help).value_name(option.syntax())
        }
    }
    .action(ArgAction::Set)
    .value_parser(|text: &str| option.set(&mut Options::default(), text).map(|()| text.to_owned()))
}

impl clap::Args for NamedFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Options::named().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for NamedFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = |option: &'static NamedOption| {
            Some((option, matches.get_one::<String>(option.name())?.clone()))
        };
        Ok(Self(Options::named().iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
