use crate::lint::digest::{entry_slot, names};
use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::spec::EntryKind;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "clashing-glossary-entry",
    severity: Some(Severity::Warning),
    summary: "One name is defined twice, or stands for two things.",
    help: "A name that is defined twice is one entry, whatever its case or number. An alias that \
           another entry has too means only one of them, and a name for the system is never an \
           actor. One name may be both an actor and an entity.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let (project, vocabulary) = (view.project, view.project.vocabulary());
    let mut first = vec![None; 2 * vocabulary.actors.len().max(vocabulary.entities.len())];
    for (id, name) in names(project) {
        let problem = match name.means {
            None => "is a name for the system, which is never an actor; remove it here".to_owned(),
            Some(other) if other != name.entry => {
                let other = match name.kind {
                    EntryKind::Actor => &vocabulary.actors[other as usize].0,
                    EntryKind::Entity => &vocabulary.entities[other as usize],
                };
                format!("already stands for {}; choose another alias", quote(other))
            }
            Some(_) if name.is_alias => continue,
            Some(entry) => {
                match *first[entry_slot(name.kind, entry)].get_or_insert((id, name.span)) {
                    place if place == (id, name.span) => continue,
                    (block, span) => format!(
                        "is already defined at {}; merge the two",
                        super::place(project, block, span)
                    ),
                }
            }
        };
        findings.add_in(
            id,
            name.span,
            format!("{} {problem}", quote(project.block(id).slice(name.span))),
        );
    }
}

#[test]
fn repeats_and_shared_aliases_are_reported() {
    RULE.assert_finds(
        "
Glossary:
  Actor: Member
  Entity: Member
  Entity: Book
  Entity: Copy
    Aliases: book
             ^^^^
  Entity: Copies
          ^^^^^^
  Actor: System
         ^^^^^^",
    );
}
