//! Models by name.

use std::sync::Arc;

use super::{BadModel, Model, Options};
use super::{analogy, associative, baselines, cocomo, fuzzy_cocomo, neuro_fuzzy, use_case};
use crate::text::closest;

/// The model that gives the headline unless a project names another.
pub const DEFAULT: &str = "neuro-fuzzy";

type Build = fn(&mut Options) -> Result<Box<dyn Model>, BadModel>;

pub struct Entry {
    pub name: &'static str,
    /// The method in one line.
    pub summary: &'static str,
    pub build: Build,
}

pub fn catalogue() -> impl Iterator<Item = &'static Entry> {
    [
        neuro_fuzzy::MODELS,
        use_case::MODELS,
        cocomo::MODELS,
        fuzzy_cocomo::MODELS,
        associative::MODELS,
        analogy::MODELS,
        baselines::MODELS,
    ]
    .into_iter()
    .flatten()
}

/// A model as the user named it.
#[derive(Clone)]
pub struct Choice {
    /// With its options, if any were given.
    pub name: String,
    pub model: Arc<dyn Model>,
}

impl Choice {
    /// Reads `name` or `name:option=value,...`.
    pub fn parse(text: &str) -> Result<Self, BadModel> {
        let text = text.to_lowercase();
        let (name, given) = text.split_once(':').unwrap_or((&text, ""));
        let name = name.trim();
        let entry = catalogue().find(|entry| entry.name == name).ok_or_else(|| unknown(name))?;
        let mut options = Options::parse(entry.name, given)?;
        let model = (entry.build)(&mut options)?.into();
        options.finish()?;
        let name = text.split_whitespace().collect::<String>().trim_end_matches(':').to_owned();
        Ok(Self { name, model })
    }

    /// The same, or every model with its default options for `all`.
    pub fn parse_or_all(text: &str) -> Result<Vec<Self>, BadModel> {
        if text.trim().eq_ignore_ascii_case("all") {
            return catalogue().map(|entry| Self::parse(entry.name)).collect();
        }
        Ok(vec![Self::parse(text)?])
    }
}

fn unknown(name: &str) -> BadModel {
    let names: Vec<&str> = catalogue().map(|entry| entry.name).collect();
    BadModel(match closest(name, names.iter().copied()) {
        Some(close) => format!("there is no model `{name}`; did you mean `{close}`?"),
        None => format!("there is no model `{name}`; use one of {}", names.join(", ")),
    })
}
