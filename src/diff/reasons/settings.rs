//! Changes to the `Project:` block.

use super::fields;
use crate::drivers::DriverId;
use crate::language::Label;
use crate::project::Project;
use crate::text::number::decimal;

/// The row that a setting is told in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Settings,
    Drivers,
    Rate,
    History,
}

/// `None` for what bears on no figure, or is compared by its meaning.
fn topic(label: Label) -> Option<Topic> {
    use Label::*;
    match label {
        Language | Budget | HourlyCost | Team | SizeBasis | CountTransactionsAs => {
            Some(Topic::Settings)
        }
        Cocomo | Attributes => Some(Topic::Drivers),
        Rate | Model => Some(Topic::Rate),
        History | EffortColumn | SizeColumn => Some(Topic::History),
        _ => None,
    }
}

pub fn of_settings(before: &Project, after: &Project, wanted: Topic) -> Vec<String> {
    let mut reasons = Vec::new();
    if wanted == Topic::Drivers {
        for id in DriverId::all() {
            let [old, new] = [before, after].map(|side| side.settings.ratings.get(id));
            if old != new {
                let name = id.driver().name;
                reasons.push(format!("{name} {} -> {}", decimal(old, 2), decimal(new, 2)));
            }
        }
    }
    let [old, new] = [before, after].map(|side| side.settings_block.map(|id| side.block(id)));
    let is_wanted = |label: Option<Label>| label.and_then(topic) == Some(wanted);
    reasons.extend(fields::changes(old, new, after.context.language(), is_wanted));
    reasons
}
