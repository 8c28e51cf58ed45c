//! The `option=value,...` after a model's name.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A model's name or options cannot be read. The message says what would do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadModel(pub String);

/// A model asks for each option that it has. Any that it did not ask for is then an error.
#[derive(Debug)]
pub struct Options {
    model: &'static str,
    given: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl Options {
    pub(super) fn parse(model: &'static str, text: &str) -> Result<Self, BadModel> {
        let mut given: Vec<(String, String)> = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let Some((name, value)) = pair.split_once('=') else {
                return Err(BadModel(format!(
                    "`{pair}` has no value; write `{model}:option=value`"
                )));
            };
            let name = name.trim().to_lowercase();
            if given.iter().any(|(earlier, _)| *earlier == name) {
                return Err(BadModel(format!("`{name}` is given twice for {model}; keep one")));
            }
            given.push((name, value.trim().to_lowercase()));
        }
        Ok(Self { model, given, asked: Vec::new() })
    }

    fn take(&mut self, name: &'static str) -> Option<String> {
        self.asked.push(name);
        let at = self.given.iter().position(|(given, _)| given == name)?;
        Some(self.given.remove(at).1)
    }

    /// One of `choices`, which are in lower case. The first is the default.
    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&str, T)],
    ) -> Result<T, BadModel> {
        let Some(given) = self.take(name) else { return Ok(choices[0].1) };
        let found = choices.iter().find(|(word, _)| *word == given);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
            self.bad_value(name, &given, &format!("one of {}", words.join(", ")))
        })
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &'static str,
        default: T,
        allowed: RangeInclusive<T>,
    ) -> Result<T, BadModel> {
        let Some(given) = self.take(name) else { return Ok(default) };
        given.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
            self.bad_value(
                name,
                &given,
                &format!("a {kind} from {} to {}", allowed.start(), allowed.end()),
            )
        })
    }

    fn bad_value(&self, name: &str, given: &str, wanted: &str) -> BadModel {
        BadModel(format!("{}'s `{name}` cannot be `{given}`; use {wanted}", self.model))
    }

    pub(super) fn finish(self) -> Result<(), BadModel> {
        let Some((unknown, _)) = self.given.first() else { return Ok(()) };
        let known = if self.asked.is_empty() { "none".to_owned() } else { self.asked.join(", ") };
        Err(BadModel(format!("{} has no option `{unknown}`; it has {known}", self.model)))
    }
}
