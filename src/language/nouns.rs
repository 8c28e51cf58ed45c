//! Words that show whether a name is used as a noun, which a rename must know.

use super::{Label, Language, Phrases};

pub struct NounWords {
    /// What follows one of these is a noun: "the order".
    pub determiners: Phrases,
    /// These may stand between the two: "the new order".
    pub adjectives: Phrases,
    /// A plural after one of these is a noun: "a list of orders".
    pub prepositions: Phrases,
    /// Set phrases whose nouns name nothing: "in order to".
    pub idioms: Phrases,
    /// Phrases that may be set ones: "in the order of".
    pub possible_idioms: Phrases,
}

impl Language {
    pub fn capitalises_nouns(&self) -> bool {
        self.code == "de"
    }

    /// The label of one actor in a glossary: `Actor`, `Acteur`.
    pub fn actor_label(&self) -> &'static str {
        let usual = self.spelling(Label::Actors);
        usual.strip_suffix('s').filter(|it| it.ends_with('r')).unwrap_or(usual)
    }

    /// What stands between a step's number and the name of its use case: "step 4 of UC-2".
    pub fn before_owner(&self) -> Phrases {
        match self.code {
            "de" => &["von", "vom", "des", "aus", "in", "im", "of"],
            "es" => &["de", "del", "en", "of"],
            "fr" => &["de", "du", "d'", "dans", "of"],
            "it" => &["di", "del", "dell'", "in", "nel", "of"],
            "pt" => &["de", "do", "em", "no", "of"],
            _ => &["of", "in"],
        }
    }

    /// Forms of "step" that only a sentence has, and no step's own label.
    pub fn inflected_step_words(&self) -> Phrases {
        if self.code == "de" { &["schritts", "schrittes"] } else { &[] }
    }

    /// What may stand between "step" and its number, besides a short form such as "no."
    pub fn before_step_number(&self) -> Phrases {
        match self.code {
            "de" => &["nummer", "von"],
            "es" => &["número", "numero", "del"],
            "fr" => &["numéro"],
            "it" => &["numero", "dal"],
            "pt" => &["número", "do"],
            _ => &["number", "numbers", "no", "from"],
        }
    }

    /// What joins two steps' numbers, besides "and", "or" and "to".
    pub fn between_step_numbers(&self) -> Phrases {
        match self.code {
            "de" => &["bzw.", "bis zu", "bis einschließlich"],
            "it" => &["al", "fino a", "fino al"],
            "pt" => &["até o"],
            _ => &["thru", "up to", "until", "till"],
        }
    }

    /// The words before a branch's label in prose: "see 4a".
    pub fn before_branch_label(&self) -> Phrases {
        match self.code {
            "de" => &["siehe", "erweiterung", "alternative", "ausnahme"],
            "es" => &["ver", "extensión", "alternativa", "excepción", "flujo"],
            "fr" => &["voir", "extension", "alternative", "exception"],
            "it" => &["vedi", "estensione", "alternativa", "eccezione"],
            "pt" => &["ver", "extensão", "alternativa", "exceção", "fluxo"],
            _ => &[
                "see",
                "extension",
                "alternative",
                "exception",
                "branch",
                "flow",
                "go to",
                "as in",
            ],
        }
    }

    pub fn noun_words(&self) -> &'static NounWords {
        match self.code {
            "de" => &GERMAN,
            "es" => &SPANISH,
            "fr" => &FRENCH,
            "it" => &ITALIAN,
            "pt" => &PORTUGUESE,
            "zh" => &CHINESE,
            _ => &ENGLISH,
        }
    }
}

#[rustfmt::skip]
static ENGLISH: NounWords = NounWords {
    determiners: &[
        "the", "a", "an", "this", "these", "those", "each", "every", "any", "another", "no", "some", "all", "their",
        "his", "her", "its", "my", "our", "your", "whose", "per", "one", "two", "three", "four", "five", "several",
    ],
    adjectives: &[
        "new", "old", "existing", "current", "same", "next", "previous", "first", "second", "last", "other", "open",
        "valid", "invalid", "available", "chosen", "given", "unpaid", "paid", "overdue", "pending", "matching", "own",
    ],
    prepositions: &["of", "for", "with", "without", "from", "by", "in", "on", "at", "about", "between", "than"],
    idioms: &[
        "in order to", "in order for", "in order that", "in order of", "out of order", "in case", "in any case",
        "use case", "in the event of", "in the event that", "in terms of", "on account of", "into account",
        "as a result", "as a rule", "at the same time", "in addition", "in charge of", "free of charge", "in place of",
        "on behalf of", "by means of", "for example", "for instance", "in turn", "of course", "in the course of",
        "in line with", "with respect to", "in view of", "in the meantime", "on the other hand", "in return for",
    ],
    possible_idioms: &[
        "in the order", "in the same order", "in any order", "in this order", "in this case", "in the case of",
        "in the process of", "for the record", "by the book", "in the form of", "on the part of", "in the name of",
        "at a time", "at any time", "the number of", "a number of",
    ],
};

#[rustfmt::skip]
static GERMAN: NounWords = NounWords {
    determiners: &[
        "der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "eines", "dieser", "diese",
        "dieses", "jeder", "jede", "jedes", "alle", "kein", "keine", "seine", "ihre",
    ],
    adjectives: &[],
    prepositions: &[],
    idioms: &[
        "im falle", "in der regel", "zum beispiel", "im auftrag von", "in rechnung", "in ordnung", "auf grund",
        "im rahmen", "zur verfügung", "in kauf", "an stelle", "auf jeden fall",
    ],
    possible_idioms: &["in diesem fall", "im fall", "im auftrag", "auf anfrage", "auf rechnung"],
};

#[rustfmt::skip]
static SPANISH: NounWords = NounWords {
    determiners: &[
        "el", "la", "los", "las", "un", "una", "unos", "unas", "del", "al", "este", "esta", "estos", "estas", "ese",
        "esa", "su", "sus", "cada", "otro", "otra", "ningún", "ninguna", "dicho", "dicha",
    ],
    adjectives: &["nuevo", "nueva", "nuevos", "nuevas", "mismo", "misma", "primer", "primera", "último", "última"],
    prepositions: &["de", "para", "con", "sin", "por", "en", "entre"],
    idioms: &["en caso de", "caso de uso", "en cuenta", "a pedido de", "en orden", "por ejemplo", "en lugar de"],
    possible_idioms: &["en el orden", "en este caso", "en el caso de", "a la vez"],
};

#[rustfmt::skip]
static FRENCH: NounWords = NounWords {
    determiners: &[
        "le", "la", "les", "l", "un", "une", "des", "du", "au", "aux", "ce", "cet", "cette", "ces", "son", "sa", "ses",
        "leur", "leurs", "chaque", "aucun", "aucune",
    ],
    adjectives: &["nouveau", "nouvel", "nouvelle", "même", "premier", "première", "dernier", "dernière", "autre"],
    prepositions: &["de", "d", "pour", "avec", "sans", "par", "entre"],
    idioms: &["en cas de", "cas d'utilisation", "en compte", "en cours", "par exemple", "au lieu de", "au cas où"],
    possible_idioms: &["dans l'ordre", "dans ce cas", "à la demande", "pour le compte de", "au cours de"],
};

#[rustfmt::skip]
static ITALIAN: NounWords = NounWords {
    determiners: &[
        "il", "lo", "la", "i", "gli", "le", "l", "un", "uno", "una", "del", "dello", "della", "dell", "dei", "degli",
        "delle", "al", "alla", "all", "ai", "dal", "dalla", "dall", "nel", "nella", "nell", "sul", "sulla", "questo",
        "questa", "ogni",
    ],
    adjectives: &["nuovo", "nuova", "stesso", "stessa", "primo", "prima", "suo", "sua", "proprio", "propria"],
    prepositions: &["di", "con", "senza", "tra"],
    idioms: &["in caso di", "caso d'uso", "in ordine", "per conto di", "ad esempio", "per esempio", "in corso"],
    possible_idioms: &["nell'ordine", "in questo caso", "nel caso", "nel corso di"],
};

#[rustfmt::skip]
static PORTUGUESE: NounWords = NounWords {
    determiners: &[
        "o", "a", "os", "as", "um", "uma", "do", "da", "dos", "das", "no", "na", "nos", "nas", "ao", "à", "pelo", "pela",
        "este", "esta", "esse", "essa", "seu", "sua", "seus", "suas", "cada", "outro", "outra",
    ],
    adjectives: &["novo", "nova", "novos", "novas", "mesmo", "mesma", "primeiro", "primeira", "último", "última"],
    prepositions: &["de", "para", "com", "sem", "por", "em", "entre"],
    idioms: &["em caso de", "caso de uso", "em conta", "por conta de", "a pedido de", "em ordem", "por exemplo"],
    possible_idioms: &["na ordem", "no caso de", "a pedido"],
};

static CHINESE: NounWords = NounWords {
    determiners: &[],
    adjectives: &[],
    prepositions: &[],
    idioms: &[],
    possible_idioms: &[],
};
