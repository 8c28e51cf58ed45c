//! Turns a draft's sections into a use case, if it is one.

use super::sections::{Draft, Section};
use super::{actors, branches, labels, marks, prose, steps};
use crate::import::recognise::old::{Kind, Line};
use crate::import::use_case::{Branch, Field, Step, UseCase};
use crate::language::{Label, Language};
use crate::text::words::{self, COLONS};

struct Reader<'a> {
    language: &'a Language,
    name: labels::Name,
    use_case: UseCase,
}

pub fn use_case(mut draft: Draft, language: &Language) -> Option<UseCase> {
    for section in &mut draft.sections {
        section.lines = prose::unwrapped(&section.lines, language);
    }
    if !draft.sections.iter().any(|section| section.is_main() && !section.lines.is_empty()) {
        find_unlabelled_flow(&mut draft);
    }
    let mut reader = Reader { language, name: draft.name.clone(), use_case: UseCase::default() };
    // The actors come first, since they help to tell a step from a condition.
    let (flows, others): (Vec<&Section>, Vec<&Section>) =
        draft.sections.iter().partition(|it| it.is_main() || it.holds_branches());
    others.into_iter().for_each(|section| reader.field(section));
    let main = flows
        .iter()
        .position(|it| it.label == Some(Label::MainScenario) && it.lines.iter().any(Line::is_item));
    for (index, section) in flows.into_iter().enumerate() {
        reader.flow(section, main.is_some_and(|main| index < main));
    }
    let Reader { name, use_case, .. } = reader;
    let use_case = UseCase { id: name.id, title: name.title, ..use_case };
    is_use_case(&draft, &use_case, language).then_some(use_case)
}

/// Contents lists, empty templates and the steps of a how-to all have some marks of a use case.
fn is_use_case(draft: &Draft, use_case: &UseCase, language: &Language) -> bool {
    let is_filled = |text: &String| prose::is_filled(text, language);
    let has = |label| {
        use_case
            .fields
            .iter()
            .any(|field| field.label == Some(label) && field.entries.iter().any(is_filled))
    };
    let (has_actors, has_branches) = (!use_case.actors.is_empty(), !use_case.branches.is_empty());
    let marks = [has_actors, has(Label::Preconditions), has(Label::Postconditions), has_branches];
    let marks = marks.into_iter().filter(|&mark| mark).count();
    let says_so = |section: &Section| labels::keyword(&section.written).is_some();
    let is_declared = draft.is_declared
        || draft.sections.iter().any(says_so)
        || marks::is_id(&use_case.id, language);
    let names_main = draft.has(Label::MainScenario);
    let steps: Vec<&Step> =
        use_case.main.iter().filter(|step| !prose::is_control(&step.text, language)).collect();
    let filled = steps.iter().filter(|step| is_filled(&step.text)).count();
    if 2 * filled <= steps.len() {
        let is_pictured = names_main && use_case.has_picture;
        let is_described = has(Label::Description)
            && (draft.stands_out || draft.sections.len() > 1)
            && !use_case.name().is_empty();
        let is_likely = match is_declared {
            true => marks > 0 || is_described || is_pictured,
            false => is_pictured && marks > 0 || marks >= 2 && (names_main || has_actors),
        };
        return is_likely && steps.is_empty() && !prose::is_placeholder(&use_case.title);
    }
    let by_actor = steps.iter().any(|step| {
        prose::opens_with_actor(&step.text, &[], language)
            || prose::has_actor_verb(&step.text, language)
    });
    let has_label = draft.sections.iter().any(|it| it.is_main() && !it.written.is_empty());
    let is_likely = has_actors
        || marks >= 2
        || draft.is_listed && (by_actor || has_label)
        || has_label && has_branches;
    is_declared
        || names_main && (marks > 0 || by_actor || steps[0].number().is_some())
        || is_likely && (has_label || !labels::is_about_use_cases(&use_case.title))
}

/// With no label that says so, the flow is the first list that no other field accounts for.
fn find_unlabelled_flow(draft: &mut Draft) {
    let takes_bullets = draft.is_declared && draft.stands_out;
    let list = |section: &Section, numbered: bool| {
        let is_free = matches!(
            section.label,
            None | Some(Label::Description | Label::UseCaseId | Label::UseCaseName)
        );
        let is_start = |line: &Line| {
            line.level().is_none()
                && if numbered { steps::position(line) == Some(1) } else { line.bullet }
        };
        let start = section.lines.iter().position(is_start)?;
        let is_list = section.lines[start..].iter().filter(|line| line.is_item()).count() >= 2;
        let is_contents = section.lines[start..].iter().all(|line| {
            matches!(labels::sign(line, crate::language::ENGLISH), labels::Sign::Name(_))
        });
        let follows_value =
            start > 0 && !section.lines[start - 1].is_item() && !section.holds_branches();
        let has_room = if numbered {
            is_free || follows_value
        } else {
            takes_bullets && section.written.is_empty()
        };
        (is_list && has_room && !is_contents).then_some(start)
    };
    let find = |numbered| {
        draft.sections.iter().enumerate().find_map(|(index, it)| Some((index, list(it, numbered)?)))
    };
    if let Some((index, start)) = find(true).or_else(|| find(false)) {
        let mut flow = Section::default();
        (flow.label, flow.lines) =
            (Some(Label::Flow), draft.sections[index].lines.split_off(start));
        draft.sections.insert(index + 1, flow);
    }
}

impl Reader<'_> {
    fn remark(&mut self, line: &Line) {
        let is_picture = line.kind == Kind::Picture;
        self.use_case.has_picture |= is_picture || line.text.starts_with("@start");
        self.use_case.remarks.push(if is_picture {
            format!("[picture] {}", line.text)
        } else {
            line.whole()
        });
    }

    fn field(&mut self, section: &Section) {
        let (asides, mut lines): (Vec<&Line>, Vec<&Line>) =
            section.lines.iter().partition(|line| line.is_aside());
        asides.into_iter().for_each(|line| self.remark(line));
        let mut label = section.label;
        match label {
            Some(Label::Actors | Label::SecondaryActors) => return self.actors(section, &lines),
            Some(part @ (Label::UseCaseId | Label::UseCaseName)) if !lines.is_empty() => {
                self.identify(part, lines.remove(0));
                label = Some(Label::Description);
            }
            None if section.written.is_empty() => {
                // In "Use case 3" over a line of its own, that line is the title.
                let is_title = |line: &&Line| labels::is_short(&line.text) && !line.is_item();
                if self.name.title.is_empty() && lines.first().is_some_and(is_title) {
                    self.identify(Label::UseCaseName, lines.remove(0));
                }
                label = Some(Label::Description);
            }
            _ => {}
        }
        let entries = match label {
            Some(Label::Preconditions | Label::Postconditions | Label::BusinessRules) => {
                self.conditions(&lines)
            }
            _ => lines.iter().map(|line| line.entry()).collect(),
        };
        if !entries.is_empty() {
            self.use_case.fields.push(Field { label, written: section.written.clone(), entries });
        }
    }

    fn identify(&mut self, part: Label, line: &Line) {
        let text = if line.text.is_empty() || part == Label::UseCaseId {
            line.whole().replace(". ", " ")
        } else {
            line.text.clone()
        };
        let text = labels::keyword(&text).unwrap_or(&text);
        let id = labels::split_id(text, self.language).filter(|_| part == Label::UseCaseId);
        let mut name = id.unwrap_or_else(|| labels::title(text, self.language));
        // The name in a field is more exact than the heading above it, which is kept if it differs.
        if part == Label::UseCaseId && name.id.is_empty()
            || prose::is_placeholder(&name.title) && !self.name.title.is_empty()
        {
            return self.remark(line);
        }
        name.take_from(&self.name);
        if !self.name.title.is_empty()
            && !words::key(&self.name.title).contains(&words::key(&name.title))
        {
            self.use_case.remarks.push(self.name.title.clone());
        }
        self.name = name;
    }

    fn actors(&mut self, section: &Section, lines: &[&Line]) {
        // Where each actor is a heading, the text under it describes that actor.
        let has_headings = lines.iter().any(|line| line.level().is_some());
        for line in lines {
            let is_name = line.level().is_some() || !has_headings;
            let (names, is_all) = if is_name {
                actors::names(&line.text, self.language)
            } else {
                (Vec::new(), false)
            };
            if !is_all {
                self.use_case.remarks.push(format!("{}: {}", section.written, line.text));
            }
            self.use_case.actors.extend(names);
        }
    }

    /// One entry a condition. A title or a deeper item is part of the entry beside it.
    fn conditions(&mut self, lines: &[&Line]) -> Vec<String> {
        let mut entries: Vec<String> = Vec::new();
        let mut above: Option<&Line> = None;
        for (at, &line) in lines.iter().enumerate() {
            let introduces = !line.is_item()
                && line.text.ends_with(COLONS)
                && lines.get(at + 1).is_some_and(|next| next.is_item());
            let is_part = |above: &Line| {
                line.level().is_none()
                    && (above.level().is_some()
                        || above.is_item() && line.indent > above.indent + 1)
            };
            match entries.last_mut().filter(|_| above.is_some_and(is_part)) {
                Some(entry) => {
                    entry.extend([if entry.ends_with(['.', ':']) { " " } else { "; " }, &line.text])
                }
                None if introduces => self.remark(line),
                None => {
                    let is_named = crate::syntax::StepLabel(&line.label).is_named();
                    entries.push(if is_named || line.is_loose && line.level().is_none() {
                        line.whole()
                    } else {
                        line.text.clone()
                    });
                    above = Some(line);
                }
            }
        }
        entries
    }

    /// `is_overview` marks a "Flow of events" that only introduces the "Basic flow" below it.
    fn flow(&mut self, section: &Section, is_overview: bool) {
        if section.holds_branches() {
            return self.branches(
                section.label.unwrap_or(Label::Extensions),
                &section.written,
                &section.lines,
            );
        }
        if is_overview {
            return section.lines.iter().for_each(|line| self.remark(line));
        }
        let main = steps::main(&section.lines, self.language);
        main.remarks.iter().for_each(|line| self.remark(line));
        let restarts =
            main.steps.first().is_some_and(|step| step.number().is_none_or(|number| number == 1));
        if self.use_case.main.is_empty() || !restarts {
            self.use_case.main.extend(main.steps);
        } else {
            let (label, trigger) = (String::new(), String::new());
            let branch = Branch {
                section: Label::Extensions,
                label,
                heading: section.written.clone(),
                trigger,
                steps: main.steps,
            };
            self.use_case.branches.push(branch);
        }
        self.branches(Label::Extensions, &section.written, &main.branches);
    }

    /// A branch may be listed first, and given its steps further down.
    fn add_branch(&mut self, branch: Branch) {
        const REACH: usize = 50;
        let is_listed = |it: &&mut Branch| {
            it.steps.is_empty()
                && !branch.steps.is_empty()
                && it.label == branch.label
                && it.label.contains(char::is_alphabetic)
        };
        match self.use_case.branches.iter_mut().rev().take(REACH).find(is_listed) {
            Some(listed) => {
                (listed.steps, listed.trigger) = (branch.steps, branch.trigger);
                if !branch.heading.is_empty()
                    && words::key(&branch.heading) != words::key(&listed.heading)
                {
                    self.use_case.remarks.push(format!("{}. {}", branch.label, branch.heading));
                }
            }
            None => self.use_case.branches.push(branch),
        }
    }

    fn branches(&mut self, section: Label, written: &str, lines: &[Line]) {
        let mut remarks = Vec::new();
        let reader = branches::Reader {
            language: self.language,
            actors: &self.use_case.actors,
            section,
            written,
        };
        let found = reader.read(lines, &mut remarks);
        found.into_iter().for_each(|branch| self.add_branch(branch));
        remarks.iter().for_each(|line| self.remark(line));
    }
}
