//! Settles which field is the main scenario, where the labels leave that open.

use super::candidate::REACH;
use super::{Entry, Nester, Section, Shape};
use crate::language::Label;
use crate::syntax::is_short;
use crate::text::words;

impl Nester<'_> {
    pub(super) fn settle_flows(&self, sections: &mut Vec<Section>) {
        let actors = sections.iter().position(|it| it.label == Some(Label::Actors)).unwrap_or(0);
        sections[..actors]
            .iter_mut()
            .filter(|it| self.only_names_scenario(it))
            .for_each(|it| it.label = None);
        match self.main_among(sections) {
            Some(main) => {
                self.join_titled_flows(sections, main);
                self.demote_others(sections, main);
            }
            None => self.find_unlabelled_flow(sections),
        }
        self.find_unlabelled_branches(sections);
        // Text under a value that is not more of it, such as a paragraph under `Actor: Clerk`.
        for at in (0..sections.len()).rev() {
            if let Some(start) = self.end_of_value(&sections[at]) {
                split_off(sections, at, start, Label::Description);
            }
        }
    }

    /// Above the actors, `Scenario: Hire by card` gives a name and no step.
    fn only_names_scenario(&self, section: &Section) -> bool {
        let is_loose = section.head.and_then(|it| it.line.caption).is_some_and(|it| !it.is_exact);
        let text = match (section.value(), &self.entries[section.body.clone()]) {
            (Some(value), []) => value,
            (None, [only]) if !only.is_item() => only.line.text,
            _ => return false,
        };
        section.label == Some(Label::Flow) && is_loose && self.lexer.sentences(text).count() == 1
    }

    /// Of the fields that could be it, the first with a list. One whose label says so goes first.
    fn main_among(&self, sections: &[Section]) -> Option<usize> {
        let weight = |(at, section): &(usize, &Section)| {
            let is_exact =
                section.head.and_then(|head| head.line.caption).is_some_and(|it| it.is_exact);
            let has_list = self.entries[section.body.clone()].iter().any(Entry::is_item)
                || section.value().is_some_and(|value| self.lexer.slice(value).starts_with('1'));
            let says_so = section.label == Some(Label::MainScenario);
            // Prose under "Flow of events" only introduces the "Basic flow" below it.
            let place = if has_list { sections.len() - at } else { *at };
            (has_list, says_so, is_exact, place)
        };
        let flows = sections
            .iter()
            .enumerate()
            .filter(|(_, it)| it.shape() == Shape::Main && !it.is_empty());
        flows.max_by_key(weight).map(|(at, _)| at)
    }

    /// A "Flow of events" above the "Basic flow" only introduces it, and a "Scenario 2" below it is
    /// another way through. A plain second `Main scenario:` stays, and is reported.
    fn demote_others(&self, sections: &mut [Section], main: usize) {
        for (at, section) in sections.iter_mut().enumerate() {
            let Some(caption) = section.head.and_then(|head| head.line.caption) else { continue };
            if at == main || section.shape() != Shape::Main || section.is_empty() {
                continue;
            }
            let has_list = self.entries[section.body.clone()].iter().any(Entry::is_item);
            let is_qualified =
                caption.whole() != caption.name || !caption.value.is_empty() && has_list;
            section.label = match (has_list, caption.is_exact && !is_qualified) {
                (true, true) => section.label,
                (true, false)
                    if at > main
                        && (is_qualified || section.label == Some(Label::MainScenario)) =>
                {
                    Some(Label::Extensions)
                }
                (false, _) if at > main && !caption.tag.is_empty() => Some(Label::Extensions),
                _ => None,
            };
        }
    }

    /// After the main scenario, a title over another `Steps:` is a branch's.
    fn join_titled_flows(&self, sections: &mut Vec<Section>, main: usize) {
        let later = sections.split_off(main + 1);
        for section in later {
            let starts_anew = self.entries[section.body.clone()]
                .first()
                .is_some_and(|it| self.label(it).number() == Some(1));
            let is_title = |it: &&mut Section| {
                it.label.is_none()
                    && it.body.is_empty()
                    && it.head.is_some_and(|head| head.line.is_title())
            };
            match sections.last_mut().filter(is_title) {
                Some(title) if section.label == Some(Label::Flow) && starts_anew => {
                    (title.label, title.body.end) = (Some(Label::Extensions), section.body.end);
                }
                _ => sections.push(section),
            }
        }
    }

    /// With no label that says so, the flow is the first list of steps that no other field accounts for.
    fn find_unlabelled_flow(&self, sections: &mut Vec<Section>) {
        let find = |is_start: fn(&Self, &Section, &[Entry]) -> bool| {
            let mut free = sections
                .iter()
                .enumerate()
                .filter(|(_, it)| !matches!(it.shape(), Shape::Branches | Shape::Main));
            free.find_map(|(at, section)| {
                let mut starts = section.body.clone().take(REACH);
                let start = starts.find(|&start| {
                    is_start(self, section, &self.entries[start..section.body.end])
                })?;
                Some((at, start))
            })
        };
        if let Some((at, start)) =
            find(Self::starts_numbered_flow).or_else(|| find(Self::starts_flow_of_actions))
        {
            split_off(sections, at, start, Label::MainScenario);
        } else if let Some(section) = sections.iter_mut().find(|it| self.opens_with_step_one(it)) {
            section.label = Some(Label::Flow);
        }
    }

    /// `Description: 1. Ask. 2. Pay.`
    fn opens_with_step_one(&self, section: &Section) -> bool {
        let is_free = section.label == Some(Label::Description) || self.names_flow(section);
        let first = section.value().filter(|_| is_free).map(|value| self.lexer.line(value));
        first.is_some_and(|it| it.closed && self.lexer.step_label(&it).number() == Some(1))
    }

    /// After the main scenario, a field of any name holds branches if its entries show it.
    fn find_unlabelled_branches(&self, sections: &mut [Section]) {
        let later = sections.iter_mut().skip_while(|it| it.shape() != Shape::Main);
        for section in later.filter(|it| it.label.is_none()) {
            section.label = self.branch_label(section);
        }
    }

    fn branch_label(&self, section: &Section) -> Option<Label> {
        let (name, language) = (self.lexer.slice(section.name()?), self.lexer.language);
        let body = &self.entries[section.body.clone()];
        if let Some(label) = language.shortened_label(name).filter(|&it| it == Label::Extensions) {
            return Some(label);
        }
        let fails =
            || words::find_phrases(name, language.failures).next().map(|_| Label::Exceptions);
        let hint = language
            .hinted_label(name)
            .or_else(fails)
            .filter(|it| it.holds_branches() && is_short(name.trim_end_matches('?')));
        if body
            .iter()
            .take(2)
            .find(|it| it.is_item())
            .is_some_and(|it| self.label(it).leaves_a_step())
        {
            return hint.or(Some(Label::Extensions));
        }
        let is_flow = |it: &Entry| {
            let is_step = self.is_action(it) && !it.line.step_label.is_empty();
            is_step
                || self.label(it).is_named()
                || self.lexer.opens_with(it.line.text, language.clauses)
        };
        // "Error log" says too little, while "Error paths in detail" says enough.
        hint.filter(|_| language.names_flow(name) || body.iter().take(4).any(is_flow))
    }

    fn starts_numbered_flow(&self, section: &Section, rest: &[Entry]) -> bool {
        let (first, above) =
            (&rest[0], &self.entries[section.body.start..section.body.end - rest.len()]);
        // Word may count on from a list above.
        let starts_list = match self.label(first).number() {
            Some(1) => true,
            Some(_) => self.names_flow(section) && !above.iter().any(Entry::is_item),
            None => false,
        };
        if !starts_list || !first.line.closed || first.line.level > 0 {
            return false;
        }
        let has_value = section.value().is_some() || above.first().is_some_and(Entry::is_plain);
        let is_beside = has_value && section.head.is_none_or(|head| !first.is_deeper_than(&head));
        let is_announced =
            above.last().or(section.head.as_ref()).is_some_and(|it| self.ends_in_colon(it));
        let is_bullet = |it: &Entry| it.line.step_label.is_empty() && !first.is_deeper_than(it);
        match (section.shape(), section.label) {
            (Shape::Values, _) => has_value,
            (Shape::Conditions, _) => {
                (has_value || above.first().is_some_and(is_bullet)) && self.are_actions(rest)
            }
            _ if section.head.is_none() || self.names_flow(section) => true,
            (_, Some(Label::Description)) if !has_value => true,
            (_, Some(_)) if is_beside && !is_announced => true,
            (_, Some(Label::Note)) => is_beside && self.are_actions(rest),
            _ => self.are_actions(rest),
        }
    }

    /// Whether a label that no table has holds a word such as "flow": "Operational flow".
    fn names_flow(&self, section: &Section) -> bool {
        let name =
            section.name().filter(|_| section.label.is_none()).map(|it| self.lexer.slice(it));
        name.is_some_and(|name| {
            is_short(name)
                && self.lexer.language.hinted_label(name).is_some_and(Label::is_main)
                && self.lexer.language.names_flow(name)
        })
    }

    /// Bullets, or sentences one below the other, in which somebody does something.
    fn starts_flow_of_actions(&self, section: &Section, rest: &[Entry]) -> bool {
        let first = &rest[0];
        let is_free =
            section.head.is_none() || section.shape() == Shape::Values && section.value().is_some();
        let has_both_sides = || rest.iter().any(|it| self.lexer.is_about_system(it.line.text));
        let is_dialogue = || {
            let is_turn =
                |it: &Entry| self.lexer.is_about(it.line.text, &self.doers) && self.is_action(it);
            section.shape() == Shape::Prose
                && is_turn(first)
                && rest
                    .iter()
                    .take(REACH)
                    .any(|it| self.lexer.is_about_system(it.line.text) && self.is_action(it))
        };
        let is_list = !first.line.bullet.is_empty()
            || first.is_plain()
                && !crate::syntax::is_finished(self.text(first))
                && has_both_sides();
        is_list
            && !first.line.is_title()
            && (is_free || self.names_flow(section) || is_dialogue())
            && self.are_actions(rest)
    }

    /// Whether at least two, and at least half, of a list's entries are actions. Where most open
    /// with the same word, that is taken for a name.
    fn are_actions(&self, list: &[Entry]) -> bool {
        let first = &list[0];
        let level = || {
            list.iter()
                .take(REACH)
                .filter(|it| self.looks_like(it, first) && !it.is_deeper_than(first))
        };
        let opening = |it: &Entry| self.lexer.without_article(it.line.text).split(' ').next();
        let has_verb = |it: &Entry| {
            self.lexer.has_verb(it.line.text, self.lexer.language.document.actor_verbs)
                || self.lexer.opens_with(it.line.text, self.lexer.language.document.commands)
                || self.lexer.opens_with(it.line.text, self.lexer.language.clauses)
        };
        let is_shared = |it: &Entry| {
            self.text(it).contains(' ')
                && level().filter(|other| opening(other) == opening(it)).count() > 1
        };
        let actions = level()
            .filter(|it| {
                self.is_action(it) || has_verb(it) || is_shared(it) && !self.is_condition(it)
            })
            .count();
        actions >= 2 && 2 * actions >= level().count()
    }

    fn end_of_value(&self, section: &Section) -> Option<usize> {
        let head = section
            .head
            .filter(|_| section.shape() == Shape::Values && section.value().is_some())?;
        let is_apart = |&at: &usize| {
            let entry = &self.entries[at];
            entry.after_gap && !entry.is_item() && !entry.is_deeper_than(&head)
        };
        section.body.clone().find(is_apart)
    }
}

/// Makes a field with no label of a field's lines from `start` on.
fn split_off(sections: &mut Vec<Section>, at: usize, start: usize, label: Label) {
    let end = std::mem::replace(&mut sections[at].body.end, start);
    sections.insert(at + 1, Section { label: Some(label), head: None, body: start..end });
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn steps_need_no_label() {
        check("Actor: Clerk\n1. Ask\n2. Buy", "Actors=Clerk MainScenario[Ask | Buy]");
        check(
            "Doing it:\n1. User picks\n2. System opens",
            "?Doing it MainScenario[User picks | System opens]",
        );
        check("- Ann asks\n- Ann pays", "MainScenario[Ann asks | Ann pays]");
        check(
            "Actor: Ann\n\nAnn picks\n↓\nSystem opens",
            "Actors=Ann MainScenario[Ann picks | System opens]",
        );
        check("Risks:\n1. It is late.\n2. It is dear.", "?Risks[It is late. | It is dear.]");
    }

    #[test]
    fn one_flow_is_the_main_scenario() {
        check(
            "Flow of events:\nIt starts here.\nBasic flow:\n1. Ask",
            "?Flow of events MainScenario[Ask]",
        );
        check("Scenario 1:\n1. Ask\nScenario 2: Late\n1. Wait", "Flow[Ask] Extensions[Late[Wait]]");
        check("Workflow: approval\nMSS\n1. Ask", "?Workflow MainScenario[Ask]");
    }

    #[test]
    fn a_paragraph_under_a_value_is_no_part_of_it() {
        check(
            "Actor: Clerk\n\nThis happens daily.\nMSS\n1. Ask",
            "Actors=Clerk Description=This happens daily. MainScenario[Ask]",
        );
    }

    #[test]
    fn a_list_under_a_goal_or_a_description_is_the_flow() {
        check("Goal: To ride.\n1. Tap\n2. Pull", "Note=To ride. MainScenario[Tap | Pull]");
        check("Description: 1. Tap. 2. Pull.", "Flow[Tap. | Pull.]");
        check(
            "Preconditions:\n- Open\n1. The user taps\n2. The user pulls",
            "Preconditions[Open] MainScenario[The user taps | The user pulls]",
        );
        check("Scenario: By card\nActor: Ann", "?Scenario Actors=Ann");
    }

    #[test]
    fn a_field_of_any_name_holds_branches_if_its_entries_show_it() {
        check("MSS\n1. Ask\nAlt: Late", "MainScenario[Ask] Extensions[Late]");
        check("MSS\n1. Ask\nDetours:\n1a. Late", "MainScenario[Ask] Extensions[Late]");
        check(
            "MSS\n1. Ask\nErrors at night:\n- If it is dark, wait.",
            "MainScenario[Ask] Exceptions[If it is dark[wait.]]",
        );
    }
}
