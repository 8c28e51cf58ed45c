//! Whether words that spell a name also mean it. "The system books a room" names no Book.

use super::literal::{around, is_code, is_quoted};
use crate::ide::symbol::is_same_name;
use crate::language::{ENGLISH, Language, Order, Phrases, english, inflect};
use crate::project::Project;
use crate::spec::Block;
use crate::text::{Span, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Certain,
    Doubtful,
    Unrelated,
}

/// The name that is being renamed.
pub struct Name<'a> {
    project: &'a Project,
    language: &'static Language,
    spelling: &'a str,
    is_actor: bool,
    /// The actors that are listed anywhere and have it in their own, longer name.
    longer: Vec<&'a str>,
}

/// One place where its words stand.
struct Mention<'a> {
    written: &'a str,
    /// The rest of the step, title or field.
    before: &'a str,
    after: &'a str,
    /// Capitals say nothing in a title, and it must change as the references to it do.
    is_in_title: bool,
}

impl<'a> Name<'a> {
    pub fn new(project: &'a Project, spelling: &'a str, is_actor: bool) -> Self {
        let language = project.context.language();
        let listed = project.blocks().flat_map(|(_, placed)| placed.undeclared_actors());
        let mut longer: Vec<&str> = listed.collect();
        longer.sort_unstable();
        longer.dedup();
        let length = words::words(spelling).count();
        longer.retain(|other| {
            words::words(other).count() > length
                && runs(other, length).any(|run| is_same_name(run.of(other), spelling, language))
        });
        Self { project, language, spelling, is_actor, longer }
    }

    pub fn sense(&self, block: &Block, span: Span) -> Sense {
        if is_declaration(block, span) {
            return Sense::Certain;
        }
        let (source, text) = (&*block.tree.text, sentence_of(block, span));
        let (before, after) = around(source, text, span);
        let references =
            block.use_case().into_iter().flat_map(|it| it.includes.iter().chain(&it.extends));
        let titles = [block.tree.title, block.tree.planned_title()];
        let is_in_title = references.chain(&titles).any(|it| it.contains(span));
        let mention = Mention { written: span.of(source), before, after, is_in_title };
        let (prose, inside) = (text.of(source), Span::locate(mention.written, text.of(source)));
        let is_part_of = |phrases: Phrases| {
            words::find_phrases(prose, phrases).any(|it| it.contains(inside) && it != inside)
        };
        let is_in_longer = self.longer.iter().any(|other| {
            runs(prose, words::words(other).count()).any(|run| {
                run.contains(inside) && is_same_name(run.of(prose), other, self.language)
            })
        });
        let known = self.language.noun_words();
        if is_code(source, text, span) || is_in_longer || is_part_of(known.idioms) {
            Sense::Unrelated
        } else if is_quoted(source, text, span) || is_part_of(known.possible_idioms) {
            Sense::Doubtful
        } else if self.is_noun(&mention) && !self.is_in_compound(&mention) {
            Sense::Certain
        } else {
            Sense::Doubtful
        }
    }

    fn is_noun(&self, mention: &Mention) -> bool {
        let known = self.language.noun_words();
        let next = next_word(mention.after);
        if mention.written.starts_with(words::is_unspaced) {
            return self.is_unspaced_noun(mention);
        } else if mention.after.starts_with(['\'', '’'])
            || mention.written.contains(words::is_space)
        {
            return true;
        }
        let has_object = next.is_some_and(|next| {
            is_among(next, known.determiners) || is_among(next, english::OBJECTS)
        });
        // "This records the sale" has a verb, whatever stands before it. "Give the Clerk a key" has none.
        if has_object && !self.is_actor && self.language == ENGLISH {
            return false;
        }
        let Some((previous, _)) = previous_word(mention.before) else {
            // "Member pays" and "Order is paid", but not "Order a meal" or "Host a party".
            let is_in_state =
                words::strip_phrase(mention.after.trim_start(), self.language.states).is_some();
            return is_in_state
                || self.is_capitalised_inside(mention)
                || self.is_actor
                    && !has_object
                    && !mention.is_in_title
                    && opens_sentence(mention.before);
        };
        self.is_capitalised_inside(mention)
            || self.follows_determiner(mention.before)
            || is_among(previous, known.prepositions) && self.is_plural(mention)
    }

    /// With no spaces, 图书 in 图书馆 looks like a word. It surely is one as an actor that opens the
    /// sentence, or as the object that ends it.
    fn is_unspaced_noun(&self, mention: &Mention) -> bool {
        let follows_subject = self.project.vocabulary().lookup(mention.before).is_some()
            || is_among(mention.before, self.language.pronouns);
        match mention.before.ends_with(words::is_unspaced) {
            true => !follows_subject && !mention.after.starts_with(words::is_unspaced),
            false => self.is_actor,
        }
    }

    fn is_capitalised_inside(&self, mention: &Mention) -> bool {
        !mention.is_in_title
            && !opens_sentence(mention.before)
            && mention.written.starts_with(char::is_uppercase)
    }

    fn is_plural(&self, mention: &Mention) -> bool {
        let plural = inflect::plural(self.spelling, self.language);
        words::key(&plural) == words::key(mention.written)
    }

    /// "the order", "the selected order", "the Clerk's order", "3 orders"
    fn follows_determiner(&self, before: &str) -> bool {
        let known = self.language.noun_words();
        let Some((word, rest)) = previous_word(before) else { return false };
        let is_english = self.language == ENGLISH;
        if is_among(word, known.adjectives) || is_english && english::is_participle(word) {
            return self.follows_determiner(rest);
        }
        // In "el sistema la reserva", "la" is a pronoun and "reserva" the verb.
        let is_subject = |(word, _)| {
            self.project.vocabulary().lookup(word).is_some()
                || is_among(word, self.language.pronouns)
        };
        let is_pronoun =
            self.language.order == Order::NounFirst && previous_word(rest).is_some_and(is_subject);
        let is_owner = is_english && english::ends_in_possessive(before.trim_end());
        is_owner || is_among(word, known.determiners) && !is_pronoun
    }

    /// "re-order", "Money Order", "the customer service desk"
    fn is_in_compound(&self, mention: &Mention) -> bool {
        const JOINTS: [char; 2] = ['-', '/'];
        if mention.before.ends_with(JOINTS) || mention.after.starts_with(JOINTS) {
            return true;
        } else if self.language != ENGLISH {
            return false;
        }
        let is_proper = |word: &str| {
            word.starts_with(char::is_uppercase)
                && !mention.is_in_title
                && !is_among(word, ENGLISH.noun_words().determiners)
        };
        // A sentence's first word has a capital anyway: "First Name" is one term, "If Name" is not.
        let ends_one = previous_word(mention.before).is_some_and(|(word, rest)| {
            let is_pair = is_proper(mention.written) && !is_among(word, english::PHRASE_ENDS);
            is_proper(word) && (is_pair || !opens_sentence(rest))
        });
        let opens_one = next_word(mention.after).is_some_and(|word| {
            is_proper(word)
                || !self.is_plural(mention) && english::may_be_noun(&word.to_lowercase())
        });
        ends_one || opens_one
    }
}

/// Whether the words are a name in the glossary or in a list of actors. A longer name there was
/// found whole, and so never comes here.
fn is_declaration(block: &Block, span: Span) -> bool {
    let entries = block.entries();
    let entry = entries[..entries.partition_point(|it| it.name.start <= span.start)].last();
    let names = entry
        .into_iter()
        .flat_map(|it| [&it.name].into_iter().chain(&it.aliases).chain(&it.fields));
    let listed = block.use_case().into_iter().flat_map(|it| &it.actors);
    names.chain(listed).any(|name| name.contains(span))
}

/// The step, title, field or note that these words are in.
pub fn sentence_of(block: &Block, span: Span) -> Span {
    let tree = &block.tree;
    let line = tree.line_at(span.start);
    let nodes = tree.nodes[..tree.nodes.partition_point(|it| it.line as usize <= line)].iter();
    let titles = [tree.title, tree.planned_title()];
    let mut texts = titles.into_iter().chain(nodes.rev().take(3).map(|node| node.text));
    let lines = || tree.lines[line].span.to(tree.lines[tree.line_at(span.end - 1)].span);
    texts.find(|text| text.contains(span)).unwrap_or_else(lines)
}

/// Each run of this many words.
fn runs(text: &str, length: usize) -> impl Iterator<Item = Span> {
    let lasts = words::words(text).skip(length.saturating_sub(1));
    words::words(text).zip(lasts).map(|(first, last)| first.to(last))
}

fn is_among(word: &str, phrases: Phrases) -> bool {
    words::strip_phrase(word, phrases) == Some("")
}

/// A new line may open one too, as a bullet under a step does.
fn opens_sentence(before: &str) -> bool {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let line = line.trim_end_matches(|c| words::is_space(c) || matches!(c, '*' | '_' | '-'));
    !line.contains(char::is_alphabetic) || line.ends_with(['.', '!', '?', ':'])
}

/// The word straight before, with no punctuation between, and the text before that.
fn previous_word(before: &str) -> Option<(&str, &str)> {
    let word = words::words(before).last()?;
    let gap = words::one_line(&before[word.end as usize..]);
    let is_joined = gap.trim_matches(['\'', '’', '*', '_', ' ']).is_empty();
    is_joined.then(|| (word.of(before), &before[..word.start as usize]))
}

fn next_word(after: &str) -> Option<&str> {
    let word = words::words(after).next()?;
    words::one_line(&after[..word.start as usize]).is_empty().then(|| word.of(after))
}
