//! Cost drivers and COCOMO factors: what they rate, and what one rating higher would cost.

use std::sync::Arc;

use super::titled;
use crate::analysis::Analysis;
use crate::drivers::cocomo::{Edition, FactorId, LEVELS, Rating, Scale};
use crate::drivers::{Driver, DriverId};
use crate::estimate::Estimate;
use crate::language::is_value;
use crate::report::{Document, figures};
use crate::spec::Settings;
use crate::text::number::{decimal, signed};

pub fn describe_driver(driver: &Driver) -> Document {
    let [rates, lowest, highest] = driver.meaning;
    let code = driver.code().map(|code| format!(" ({code})")).unwrap_or_default();
    let mut document = titled(format!("{}{code}", driver.name), format!("It rates {rates}."));
    let unrated = decimal(driver.unrated(), 0);
    document.facts(vec![("0", lowest.to_owned()), ("5", highest.to_owned()), ("Unrated", unrated)]);
    document
}

/// `+26 h (+2.1%), +2470 EUR`: how the total would move with other settings.
fn effect(analysis: &Analysis, change: impl FnOnce(&mut Settings)) -> Option<String> {
    let mut project = analysis.project.clone();
    change(Arc::make_mut(&mut project.settings));
    let now = analysis.estimate.total.estimate;
    let hours = Estimate::new(&project, &analysis.learned).total.estimate - now;
    let money = figures::money(hours, &project.settings, signed).map(|money| format!(", {money}"));
    let percent = signed(100.0 * hours / now);
    let text = format!("{} h ({percent}%){}", signed(hours), money.unwrap_or_default());
    (hours.abs() > now * 1e-9 && now > 0.0).then_some(text)
}

pub fn driver(analysis: &Analysis, name: &str) -> Option<Document> {
    let id = DriverId::named(name)?;
    let mut document = describe_driver(id.driver());
    let now = analysis.project.settings.ratings.get(id);
    let others = [("One higher", (now + 1.0).min(5.0)), ("One lower", (now - 1.0).max(0.0))];
    let facts = others.into_iter().filter(|&(_, rating)| rating != now).map(|(name, rating)| {
        let effect = effect(analysis, |settings| settings.ratings.set(id, rating));
        (name, format!("at {}, {}", decimal(rating, 2), effect.as_deref().unwrap_or("no change")))
    });
    document.facts(facts.collect());
    Some(document)
}

pub fn cocomo(analysis: &Analysis, name: &str) -> Option<Document> {
    let ratings = &analysis.project.settings.cocomo;
    if is_value(name, "mode") {
        return ratings.mode.map(|mode| titled(format!("Mode: {}", mode.name()), mode.meaning()));
    }
    let id = FactorId::named(name)?;
    let factor = id.factor();
    let mut document = titled(format!("{}: {}", name.to_uppercase(), factor.name), factor.meaning);
    let mut facts = Vec::new();
    for edition in [Edition::Cocomo2, Edition::Cocomo81] {
        let Some(scale) = factor.scale(edition) else { continue };
        let levels: Vec<String> =
            scale.levels().map(|(level, value)| format!("{level} {value:.2}")).collect();
        facts.push((edition.name(), levels.join(", ")));
    }
    let scale = factor.scale(Edition::Cocomo2).or(factor.scale(Edition::Cocomo81))?;
    facts.push(("One higher", one_higher(analysis, id, scale)));
    document.facts(facts);
    Some(document)
}

fn one_higher(analysis: &Analysis, id: FactorId, scale: &Scale) -> String {
    let now = analysis.project.settings.cocomo.get(id).level(scale);
    let higher = (now + 1e-9).floor() + 1.0;
    let Some(name) = LEVELS.get(higher as usize).filter(|_| higher <= scale.level_range().1) else {
        return "there is no higher rating".to_owned();
    };
    let in_hours = effect(analysis, |settings| settings.cocomo.rate(id, Rating::Level(higher)));
    let (from, to) = (scale.value(now), scale.value(higher));
    let in_cocomo = || match id.is_scale_factor() {
        // Effort follows size to the power of a hundredth of the scale factors' sum.
        true => format!("{} in the exponent of size", decimal((to - from) / 100.0, 4)),
        false => format!("{}% effort", signed(100.0 * (to / from - 1.0))),
    };
    let apart = || format!("{} under COCOMO, and no change in this project's total", in_cocomo());
    format!("at {name}, {}", in_hours.unwrap_or_else(apart))
}
