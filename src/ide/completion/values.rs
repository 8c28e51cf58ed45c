//! The values of fields, and the names and values under `Cost drivers`, `COCOMO` and `Rules`.

use super::{Completion, Cursor, Kind, MOST, prose, rank};
use crate::drivers::DriverId;
use crate::drivers::cocomo::{self, FactorId, Mode};
use crate::ide::hover::describe_driver;
use crate::ide::symbol::field_of;
use crate::language::{BlockKind, LANGUAGES, Label, is_value};
use crate::lint::RULES;
use crate::models::catalogue;
use crate::project::Placed;
use crate::size::actor_points;
use crate::spec::{ActorKind, Planning};
use crate::syntax::NodeKind;
use crate::text::number::decimal;
use crate::text::{Span, words};

fn values(pairs: &[(&str, &str)]) -> Vec<Completion> {
    pairs.iter().map(|&(value, detail)| Completion::new(Kind::Value, value, detail)).collect()
}

fn rules() -> impl Iterator<Item = Completion> {
    RULES.iter().map(|rule| Completion::new(Kind::Value, rule.name, rule.summary))
}

/// `None` for a field of free text.
pub fn of_field(cursor: &Cursor, label: Label, value: &str) -> Option<Vec<Completion>> {
    let typed = value.rsplit([',', ';', '，']).next()?.trim_start_matches(words::is_space);
    let offers = match label {
        Label::Actors | Label::SecondaryActors if cursor.kind() == BlockKind::UseCase => {
            let is_listed = |offer: &Completion| {
                value.split(',').rev().skip(1).any(|it| it.trim() == offer.label)
            };
            actors(cursor).into_iter().filter(|offer| !is_listed(offer)).collect()
        }
        Label::Includes | Label::Extends => {
            prose::use_cases(cursor, |name| rank(name, typed).is_some())
        }
        Label::Release => used(cursor, typed, |planning| planning.release.as_slice()),
        Label::Tags => used(cursor, typed, |planning| &planning.tags),
        Label::Priority => match used(cursor, typed, |planning| planning.priority.as_slice()) {
            none if none.is_empty() => values(&[("must", ""), ("should", ""), ("could", "")]),
            used => used,
        },
        Label::Allow => rules().collect(),
        Label::Language => LANGUAGES
            .iter()
            .map(|it| Completion::new(Kind::Value, it.code, it.names.join(", ")))
            .collect(),
        Label::Model => {
            catalogue().map(|it| Completion::new(Kind::Value, it.name, it.summary)).collect()
        }
        Label::Kind => [ActorKind::Person, ActorKind::Protocol, ActorKind::Api]
            .map(|kind| {
                Completion::new(Kind::Value, kind.name(), format!("{} UCP", actor_points(kind)))
            })
            .into(),
        _ => values(choices(label)?),
    };
    let mut found = cursor.matching(typed, offers);
    if cursor.typed.ends_with([':', ',']) {
        found.iter_mut().for_each(|offer| offer.text.insert(0, ' '));
    }
    Some(found)
}

#[rustfmt::skip]
fn choices(label: Label) -> Option<&'static [(&'static str, &'static str)]> {
    Some(match label {
        Label::Status => &[("draft", ""), ("approved", ""), ("done", "finished"), ("dropped", "left out of every total")],
        Label::Size => &[("simple", "5 UCP"), ("average", "10 UCP"), ("complex", "15 UCP")],
        Label::SizeBasis => &[("both", "USP and UCP equally"), ("usp", "use case size points"), ("ucp", "use case points")],
        Label::CountTransactionsAs => &[("round trips", "each run of one actor's steps"), ("steps", "every step")],
        _ => return None,
    })
}

/// The glossary's, and those that use cases only list.
fn actors(cursor: &Cursor) -> Vec<Completion> {
    let mut offers: Vec<Completion> = prose::actors(cursor.project).collect();
    for name in cursor.other_blocks().flat_map(Placed::undeclared_actors) {
        if offers.len() < MOST && !offers.iter().any(|it| it.label.eq_ignore_ascii_case(name)) {
            offers.push(Completion::new(Kind::Actor, name, "actor"));
        }
    }
    offers
}

/// The values that other blocks have for a field.
fn used(cursor: &Cursor, typed: &str, spans: impl Fn(&Planning) -> &[Span]) -> Vec<Completion> {
    let mut found = std::collections::BTreeSet::new();
    for block in cursor.other_blocks().map(Placed::block) {
        found
            .extend(block.planning().map_or(&[][..], &spans).iter().map(|&span| block.slice(span)));
    }
    let found = found.into_iter().filter(|value| rank(value, typed).is_some()).take(MOST);
    found.map(|value| Completion::new(Kind::Value, words::one_line(value), "")).collect()
}

/// What may open a line under this section, less what it already has.
pub fn pair_names(cursor: &Cursor, section: Label, typed: &str) -> Option<Vec<Completion>> {
    let offers: Vec<Completion> = match section {
        Label::CostDrivers => DriverId::all()
            .map(|id| Completion {
                documentation: Some(describe_driver(id.driver())),
                ..Completion::new(Kind::Field, id.driver().name, id.driver().meaning[0])
            })
            .collect(),
        Label::Cocomo => {
            let meaning = |name| FactorId::named(name).map_or("", |id| id.factor().name);
            let names = cocomo::names().chain(["Lines per point", "KLOC"]);
            names.map(|name| Completion::new(Kind::Field, name, meaning(name))).collect()
        }
        Label::Rules => rules().collect(),
        _ => return None,
    };
    let tree = &cursor.block?.1.tree;
    let pairs = tree.nodes.iter().filter(|it| it.kind == NodeKind::Pair && it.line != cursor.line);
    let written: Vec<String> = pairs
        .filter(|it| field_of(tree, it) == Some(section))
        .map(|it| words::key(tree.slice(it.label)))
        .collect();
    let colon = if cursor.after.contains(':') { "" } else { ": " };
    let offers = offers.into_iter().filter(|offer| !written.contains(&words::key(&offer.label)));
    Some(
        cursor
            .matching(typed, offers.map(|offer| Completion { text: offer.text + colon, ..offer })),
    )
}

/// The value in a `name: value` line.
pub fn of_pair(cursor: &Cursor, section: Label, line: &str) -> Option<Vec<Completion>> {
    let (name, typed) = line.split_once([':', '：'])?;
    let offers = match section {
        Label::CostDrivers => ratings(DriverId::named(name)?),
        Label::Cocomo if is_value(name, "mode") => {
            values(&Mode::ALL.map(|mode| (mode.name(), mode.meaning())))
        }
        Label::Cocomo => levels(FactorId::named(name)?),
        Label::Rules => values(&[
            ("off", ""),
            ("hint", ""),
            ("warning", ""),
            ("error", "fails `reqlens check`"),
        ]),
        _ => return None,
    };
    let space = if typed.is_empty() { " " } else { "" };
    let offers =
        offers.into_iter().map(|offer| Completion { text: [space, &offer.text].concat(), ..offer });
    Some(cursor.matching(typed, offers))
}

fn ratings(id: DriverId) -> Vec<Completion> {
    let [_, lowest, highest] = id.driver().meaning;
    let meanings = [lowest, "slight", "moderate", "average", "significant", highest];
    let offer = |(rating, meaning): (u8, &str)| {
        let note =
            if f64::from(rating) == id.driver().unrated() { " (as when unrated)" } else { "" };
        Completion {
            documentation: Some(describe_driver(id.driver())),
            ..Completion::new(Kind::Value, rating.to_string(), [meaning, note].concat())
        }
    };
    (0..).zip(meanings).map(offer).collect()
}

/// The levels that either edition has, each with the editions' values.
fn levels(id: FactorId) -> Vec<Completion> {
    let offer = |level: &&str| {
        let published =
            id.factor().scales().filter_map(|scale| scale.levels().find(|(name, _)| name == level));
        let mut values: Vec<String> = published.map(|(_, value)| decimal(value, 2)).collect();
        values.dedup();
        (!values.is_empty()).then(|| Completion::new(Kind::Value, *level, values.join(" or ")))
    };
    cocomo::LEVELS.iter().filter_map(offer).collect()
}
