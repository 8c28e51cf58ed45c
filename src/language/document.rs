use super::{Label, Phrases};

/// Words that only `import` needs, to find its way in other people's documents.
#[derive(Debug)]
pub struct DocumentWords {
    /// Spellings that are too loose for a `.req` file, such as `Name`.
    pub labels: &'static [(Label, &'static [&'static str])],
    /// Parts of words, without accents, that give away a label in a spelling that no table has.
    /// The first row that matches decides.
    pub cues: &'static [(Label, Phrases)],
    /// Words that such a label may hold, besides those of the known labels.
    pub fillers: Phrases,
    /// The letters of a use case's id.
    pub id_prefixes: Phrases,
    /// "Use case diagram" is about use cases, and is not one.
    pub about: Phrases,
    /// What heads a column of steps.
    pub actions: Phrases,
    /// The label of one actor in a glossary.
    pub actor: &'static str,
    /// What may stand before a name in a list of actors.
    pub actor_leads: Phrases,
    /// The beginnings of verbs for what people do to a system.
    pub actor_verbs: Phrases,
    /// The beginnings of verbs for what a system does.
    pub system_verbs: Phrases,
    /// The commonest words, which give the language away.
    pub common: Phrases,
    /// Nouns that every specification has, and that make poor entities.
    pub generic: Phrases,
}
