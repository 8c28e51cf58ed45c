use std::sync::{Arc, OnceLock};

use super::Counted;
use crate::language::Language;
use crate::size::{Rules, Size};
use crate::spec::{Block, Definitions, Settings, Vocabulary};
use crate::text::{NearNames, Severity, words};

/// All that a block's size and findings take from other blocks. While it stays the same
/// allocation, they stay valid.
#[derive(Debug)]
pub struct Context {
    pub rules: Rules,
    /// The severities set under `Rules`, by the rule's [`words::key`]. `None` is off.
    pub severities: Vec<(String, Option<Severity>)>,
    pub definitions: Definitions,
    actor_spellings: OnceLock<NearNames>,
}

impl Context {
    /// Gives `previous` back when an edit, say to a description or a rating, left it true.
    pub fn new(
        language: &'static Language,
        definitions: Definitions,
        settings: &Settings,
        previous: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let counting = settings.counting.unwrap_or_default();
        let severities: Vec<_> =
            settings.rules.iter().map(|(name, level)| (words::key(&name.value), *level)).collect();
        let still_holds = |previous: &&Arc<Self>| {
            previous.rules.language == language
                && previous.rules.counting == counting
                && previous.severities == severities
                && previous.definitions == definitions
        };
        previous.filter(still_holds).cloned().unwrap_or_else(|| {
            let rules =
                Rules { language, vocabulary: Vocabulary::new(&definitions, language), counting };
            Arc::new(Self { rules, severities, definitions, actor_spellings: OnceLock::new() })
        })
    }

    pub fn language(&self) -> &'static Language {
        self.rules.language
    }

    /// The glossary's actors that a name may be a misspelling of.
    pub fn actors_near(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let actors = &self.rules.vocabulary.actors;
        let index = || NearNames::new(actors.iter().map(|(name, _)| name.as_str()));
        self.actor_spellings.get_or_init(index).near(name).into_iter().map(|at| &*actors[at].0)
    }

    pub fn count(&self, block: Arc<Block>) -> Arc<Counted> {
        let size = Size::of(&block, &self.rules);
        Arc::new(Counted { block, size, findings: OnceLock::new(), step_mentions: OnceLock::new() })
    }
}
