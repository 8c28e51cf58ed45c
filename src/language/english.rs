//! Words for the rules and editor actions that work in English only.

use super::Phrases;

pub const AND_OR: Phrases = &["and/or", "and / or"];
pub const CHECKS_WHETHER: Phrases = &[
    "checks whether", "checks if", "check whether", "check if", "checks to see if", "checks to see whether",
    "verifies whether", "verifies if", "validates whether", "validates if", "determines whether", "determines if",
    "tests whether", "tests if",
];
pub const OPEN_ENDS: Phrases = &["etc", "et cetera", "and so on", "and so forth"];
pub const PLACEHOLDERS: Phrases = &[
    "tbd", "tbc", "todo", "fixme", "lorem ipsum", "to be determined", "to be defined", "to be decided",
];
pub const VAGUE: Phrases = &[
    "appropriate", "appropriately", "adequate", "as needed", "as necessary", "if necessary", "if possible", "easy",
    "easily", "efficient", "efficiently", "quickly", "reasonable", "relevant", "several", "some", "somehow",
    "sufficient", "suitable", "user friendly", "usually", "various",
];
pub const INTERFACE: Phrases = &[
    "click", "clicks", "clicked", "double click", "taps", "presses", "scrolls", "drags", "hovers", "button",
    "buttons", "checkbox", "check box", "drop down", "text box", "text field", "menu", "pop up", "dialog", "icon",
];
pub const FORMS_OF_BE: Phrases = &["is", "are", "was", "were", "be", "been", "gets"];
pub const IRREGULAR_PARTICIPLES: Phrases = &[
    "sent", "shown", "given", "taken", "made", "paid", "chosen", "written", "done", "kept", "held", "built",
    "found", "told", "put", "set", "read", "drawn", "hidden", "sold", "lent",
];
/// What opens a template's prompt: "[Describe the goal]".
pub const PROMPTS: Phrases = &["describe", "insert", "enter", "list", "name of", "add", "write", "your"];
pub const MODALS: Phrases = &["must", "shall", "should", "may", "can", "will", "needs"];
/// What follows a verb: "records it".
pub const OBJECTS: Phrases = &["it", "them"];
pub const EXAMPLES: Phrases = &["for example", "for instance", "such as", "e.g"];
pub const SUBCLAUSES: Phrases = &["that", "which", "if", "whether"];
/// "The TODO list" is a thing.
pub const AFTER_TODO: Phrases = &["list", "lists", "item", "items"];
/// What opens the label of a field in which questions may stay open.
pub const OPEN_NOTES: Phrases = &["open", "notes"];
/// Placeholders wherever they stand.
pub const SURE_PLACEHOLDERS: Phrases = &["tbd", "lorem ipsum", "fixme"];
/// Placeholders when they are in capitals.
pub const SHORT_PLACEHOLDERS: Phrases = &["todo", "tbc"];
/// What follows "step 3 of" when the step is this use case's.
pub const OWN_FLOW: Phrases = &["main", "basic", "normal", "mss", "use case", "flow", "primary", "scenario", "success",
    "this", "above", "process", "sequence", "course", "path", "happy", "standard", "alternative", "alternate", "extension",
    "exception", "branch", "steps", "list", "original", "same", "current"];
/// Words that people use as labels, and that lie a slip away from a known one.
pub const NEAR_LABELS: Phrases = &[
    "site", "side", "shape", "tabs", "flaw", "states", "stats", "stops", "exemptions", "extents", "effect", "mode",
    "module", "term", "roles", "rates", "race", "find", "entry", "executions", "expectations", "validations",
    "alterations", "decision", "definition", "prediction",
];
/// Words that end a noun phrase.
pub const PHRASE_ENDS: Phrases = &[
    "about", "after", "again", "against", "and", "are", "as", "at", "be", "before", "by", "can", "cannot", "does",
    "for", "from", "has", "have", "if", "in", "into", "is", "it", "of", "on", "or", "out", "so", "that", "they",
    "through", "to", "until", "up", "using", "via", "was", "when", "where", "which", "will", "with", "within",
    "without",
];
/// Nouns of the interface and of use cases themselves, which no system stores.
pub const GENERAL_NOUNS: Phrases = &[
    "action", "actor", "application", "button", "case", "change", "choice", "command", "confirmation", "data",
    "database", "detail", "dialog", "error", "field", "form", "information", "input", "link", "list", "menu",
    "message", "number", "one", "operation", "option", "page", "process", "reason", "request", "result", "screen",
    "selection", "step", "time", "user", "value", "view", "warning", "window",
];
/// The statuses in which a slip is an error.
pub const MAIN_STATUSES: Phrases = &["done", "dropped"];
/// How a step opens that starts with a name.
pub const THE: &str = "The ";
/// Words that follow a noun and are none themselves, besides the lists above.
const AFTER_NOUNS: Phrases = &[
    "back", "but", "could", "did", "do", "down", "first", "had", "here", "itself", "might", "not", "now", "off", "once",
    "only", "over", "per", "still", "than", "then", "there", "under", "were", "while", "who", "whom", "would", "also",
    "already", "he", "she", "because", "how", "what", "whether", "why", "either", "never", "always", "too", "onto",
];

/// "the selected order"
pub fn is_participle(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed")
}

/// "the order placed", "the order quickly"
pub fn is_past_or_adverb(word: &str) -> bool {
    word.ends_with("ed") || word.ends_with("ly")
}

/// "signs", but not "is"
pub fn is_action(verb: &str) -> bool {
    verb.ends_with('s') && crate::text::words::strip_phrase(verb, super::ENGLISH.states).is_none()
}

/// "the Clerk's", "the members'"
pub fn ends_in_possessive(text: &str) -> bool {
    ["'s", "’s", "s'", "s’"].iter().any(|ending| text.ends_with(ending))
}

/// Whether a word in lower case could carry on the noun before it, as "service" does after
/// "customer". A verb such as "pays" or "paid" cannot.
pub fn may_be_noun(word: &str) -> bool {
    let known = super::ENGLISH.noun_words();
    let others = [PHRASE_ENDS, AFTER_NOUNS, MODALS, FORMS_OF_BE, IRREGULAR_PARTICIPLES, known.determiners, known.prepositions];
    let is_verb = word.ends_with('s') && !word.ends_with("ss") || is_participle(word) || word.ends_with("ly");
    !is_verb && !others.iter().any(|list| list.contains(&word))
}

/// Whether these words after an actor's name say what the system does: "is then shown the list".
pub fn is_done_to(rest: &str) -> bool {
    const PASSIVES: Phrases = &["is", "are", "gets", "will be", "should be", "shall be"];
    const DONE: Phrases = &[
        "taken", "brought", "led", "shown", "given", "sent", "told", "asked", "prompted", "presented", "offered",
        "notified", "informed", "alerted", "warned", "redirected", "directed", "forwarded", "returned", "greeted",
    ];
    let strip = crate::text::words::strip_phrase;
    let Some(rest) = strip(rest.trim_start(), PASSIVES) else { return false };
    let is_adverb = |(word, _): &(&str, &str)| word.ends_with("ly") || matches!(*word, "then" | "now");
    strip(rest.split_once(' ').filter(is_adverb).map_or(rest, |(_, rest)| rest), DONE).is_some()
}

/// The verb of a step that names nobody and that only a user can take: "From step 2, press Back".
pub fn input_verb(step: &str) -> Option<&str> {
    const INPUTS: Phrases = &[
        "click", "clicks", "press", "presses", "tap", "taps", "enter", "enters", "choose", "chooses", "select", "selects",
    ];
    let strip = crate::text::words::strip_phrase;
    let after_place = strip(step, &["from step", "at step", "in step"]).and_then(|rest| rest.split_once(','));
    let text = after_place.map_or(step, |(_, rest)| rest.trim_start());
    let rest = strip(text, INPUTS)?;
    // In "Clicks are logged" it is a noun.
    strip(rest, FORMS_OF_BE).is_none().then(|| text[..text.len() - rest.len()].trim_end())
}

/// Words that imply a response of the system, though an actor is the subject.
pub const SIGNS_OF_RESPONSE: Phrases = &[
    "see", "sees", "view", "views", "read", "reads", "receive", "receives", "gets", "displayed", "shown", "appears",
];
/// What a step goes on with when it gives the outcomes of a check itself.
pub const OUTCOMES: Phrases = &["if", "otherwise", "else", "either", "case"];

/// Whether text opens with "of the", as after "step 3" in "step 3 of the guide".
pub fn belongs_to_a_thing(text: &str) -> bool {
    crate::text::words::strip_phrase(text, &["of the", "of a", "of an", "of their"]).is_some()
}
