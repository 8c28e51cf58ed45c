//! Builds a project, redoing only the blocks that changed since the previous one.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::index::Index;
use super::{BlockId, Context, Counted, File, Placed, Project, SourceFile, is_project_file};
use crate::import::{self, Document};
use crate::language::{BlockKind, ENGLISH, Language};
use crate::spec::{Block, Content, Definitions, Settings};
use crate::syntax::{Piece, split};
use crate::text::Span;

/// Waking other threads costs more than this many blocks or files do.
const PARALLEL_FROM: usize = 16;

/// A file on its way: split into blocks, unless it is as it was.
struct Draft<'a> {
    source: &'a SourceFile,
    before: Option<&'a Arc<File>>,
    /// Where the file stood in the previous project, when its text is the same.
    unchanged: Option<u32>,
    pieces: Vec<Piece>,
}

/// A `Project:` or `Glossary:` block.
struct Defining<'a> {
    id: BlockId,
    kind: BlockKind,
    text: &'a str,
}

fn map<T: Send, U: Send>(
    items: Vec<T>,
    work: usize,
    each: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    if work < PARALLEL_FROM {
        items.into_iter().map(each).collect()
    } else {
        items.into_par_iter().map(each).collect()
    }
}

impl Project {
    /// `folder` names the project where no `Project:` block does.
    pub fn new(folder: &str, sources: &[SourceFile], previous: Option<&Self>) -> Self {
        Self::build(folder, sources, previous, |context| context)
    }

    /// The next version, without the recount of every block that an edit to the glossary calls
    /// for. Then it keeps this context, and comes with the one to be [recounted](Self::recounted) with.
    pub fn edited(&self, folder: &str, sources: &[SourceFile]) -> (Self, Option<Arc<Context>>) {
        let mut due = None;
        let next = Self::build(folder, sources, Some(self), |context| {
            if context.language() != self.context.language() {
                return context;
            }
            due = Some(context).filter(|context| !Arc::ptr_eq(context, &self.context));
            self.context.clone()
        });
        (next, due)
    }

    fn build(
        folder: &str,
        sources: &[SourceFile],
        previous: Option<&Self>,
        count_with: impl FnOnce(Arc<Context>) -> Arc<Context>,
    ) -> Self {
        let drafts = drafts(sources, previous);
        let defining = defining_blocks(&drafts, previous);
        let in_project_file =
            |block: &&Defining| is_project_file(&*sources[block.id.file as usize].path);
        let projects = || defining.iter().filter(|block| block.kind == BlockKind::Project);
        let chosen = projects().find(in_project_file).or(projects().next());
        let (settings, context, parsed) = define(&defining, chosen, sources, previous);
        let context = count_with(context);
        let files = finish(drafts, &context, &parsed, previous.map(|previous| &previous.context));
        let index = match previous {
            Some(previous) if Index::is_same_for(&previous.files, &files) => previous.index.clone(),
            _ => Arc::new(Index::new(&files)),
        };
        Self {
            name: if settings.name.is_empty() { folder.to_owned() } else { settings.name.clone() },
            files,
            settings,
            settings_block: chosen.map(|block| block.id),
            context,
            definitions: defining.iter().map(|block| block.id).collect(),
            plans: Vec::new(),
            is_excerpt: false,
            index,
        }
        .with_plans()
    }

    /// The settings that a project of these files would have, without the cost of building it.
    pub fn settings_of(sources: &[SourceFile]) -> Settings {
        let in_file = |source: &SourceFile| {
            let piece = split(&source.text).into_iter().find(|it| it.kind == BlockKind::Project)?;
            let text = piece.span.of(&source.text);
            match Block::parse(text, Settings::language_of(text)).content {
                Content::Project(settings) => Some(*settings),
                _ => None,
            }
        };
        let own = sources.iter().filter(|source| is_project_file(&*source.path));
        own.chain(sources).filter(|it| it.document.is_none()).find_map(in_file).unwrap_or_default()
    }

    /// The files that it was built from.
    pub fn sources(&self) -> Vec<SourceFile> {
        self.files.iter().map(|file| file.source()).collect()
    }

    /// A project of these blocks alone, with the same settings. It has no text and no names to
    /// look up, and serves to price them.
    pub fn with_blocks(&self, context: &Arc<Context>, blocks: Vec<Arc<Counted>>) -> Self {
        let placed = |counted| Placed { offset: 0, line: 0, counted, origin: None };
        let file = File::new(SourceFile::new("", ""), blocks.into_iter().map(placed).collect());
        Self {
            name: self.name.clone(),
            files: vec![Arc::new(file)],
            settings: self.settings.clone(),
            settings_block: None,
            context: context.clone(),
            definitions: Vec::new(),
            plans: Vec::new(),
            is_excerpt: true,
            index: Arc::default(),
        }
    }

    /// The same text, counted with another glossary or counting rule.
    pub fn recounted(&self, context: &Arc<Context>) -> Self {
        let sources = self.sources();
        let files = finish(
            drafts(&sources, Some(self)),
            context,
            &FxHashMap::default(),
            Some(&self.context),
        );
        Self {
            index: Arc::new(Index::new(&files)),
            files,
            context: context.clone(),
            ..self.clone()
        }
        .with_plans()
    }
}

fn drafts<'a>(sources: &'a [SourceFile], previous: Option<&'a Project>) -> Vec<Draft<'a>> {
    let earlier = previous.map_or(&[][..], |previous| &previous.files);
    let by_path: FxHashMap<&str, (u32, &Arc<File>)> =
        (0..).zip(earlier).map(|(at, file)| (&*file.path, (at, file))).collect();
    let draft = |source: &'a SourceFile| {
        let before = by_path.get(&*source.path).copied();
        let same = before
            .filter(|(_, file)| Arc::ptr_eq(&file.text, &source.text) || file.text == source.text);
        Draft {
            source,
            before: before.map(|(_, file)| file),
            unchanged: same.map(|(at, _)| at),
            pieces: Vec::new(),
        }
    };
    let drafts: Vec<Draft> = sources.iter().map(draft).collect();
    let changed = drafts.iter().filter(|draft| draft.unchanged.is_none()).count();
    map(drafts, changed, |draft| match draft.unchanged {
        Some(_) => draft,
        None if draft.source.document.is_some() => draft,
        None => Draft { pieces: split(&draft.source.text), ..draft },
    })
}

fn defining_blocks<'a>(drafts: &[Draft<'a>], previous: Option<&'a Project>) -> Vec<Defining<'a>> {
    let mut found = Vec::new();
    for (file, draft) in (0..).zip(drafts) {
        if let (Some(was), Some(previous)) = (draft.unchanged, previous) {
            let start = previous.definitions.partition_point(|id| id.file < was);
            found.extend(previous.definitions[start..].iter().take_while(|id| id.file == was).map(
                |&id| {
                    let tree = &previous.block(id).tree;
                    Defining { id: BlockId { file, ..id }, kind: tree.kind, text: &tree.text }
                },
            ));
        }
        let pieces = (0..)
            .zip(&draft.pieces)
            .filter(|(_, piece)| matches!(piece.kind, BlockKind::Project | BlockKind::Glossary));
        found.extend(pieces.map(|(block, piece)| Defining {
            id: BlockId { file, block },
            kind: piece.kind,
            text: piece.span.of(&draft.source.text),
        }));
    }
    found
}

type Parsed<'a> = FxHashMap<&'a str, Arc<Block>>;

/// Reads the settings and the glossary, which every other block is counted with.
fn define<'a>(
    defining: &[Defining<'a>],
    chosen: Option<&Defining<'a>>,
    sources: &[SourceFile],
    previous: Option<&'a Project>,
) -> (Arc<Settings>, Arc<Context>, Parsed<'a>) {
    let documents: Vec<&Document> = sources.iter().flat_map(|it| it.document.as_deref()).collect();
    if let Some(previous) = previous.filter(|previous| has_same_doers(previous, &documents)) {
        let text = |&id: &BlockId| &*previous.block(id).tree.text;
        if defining.iter().map(|block| block.text).eq(previous.definitions.iter().map(text))
            && chosen.map(|block| block.text) == previous.settings_block.as_ref().map(text)
        {
            return (previous.settings.clone(), previous.context.clone(), Parsed::default());
        }
    }
    let language = match chosen {
        Some(block) => Settings::language_of(block.text),
        None if documents.len() == sources.len() => import::main_language(&documents),
        None => ENGLISH,
    };
    let parsed = parse_defining(defining, language, previous);
    let settings = match chosen.map(|block| &parsed[block.text].content) {
        Some(Content::Project(settings)) => (**settings).clone(),
        _ => Settings::default(),
    };
    let guesses = import::guesses(&documents, language);
    let blocks = defining.iter().map(|block| &*parsed[block.text]);
    let definitions = Definitions::new(blocks, &settings.system, &guesses);
    let context =
        Context::new(language, definitions, &settings, previous.map(|previous| &previous.context));
    (Arc::new(settings), context, parsed)
}

/// Whether the documents name the same actors as those of the previous project.
fn has_same_doers(previous: &Project, documents: &[&Document]) -> bool {
    let earlier: Vec<&Document> =
        previous.files.iter().flat_map(|it| it.document.as_deref()).collect();
    earlier.len() == documents.len()
        && earlier.iter().zip(documents).all(|(old, new)| old.has_doers_of(new))
}

fn parse_defining<'a>(
    defining: &[Defining<'a>],
    language: &'static Language,
    previous: Option<&'a Project>,
) -> Parsed<'a> {
    let mut parsed = Parsed::default();
    if let Some(previous) = previous.filter(|previous| previous.context.language() == language) {
        let blocks = previous.definitions.iter().map(|&id| &previous.placed(id).counted.block);
        parsed.extend(blocks.map(|block| (&*block.tree.text, block.clone())));
    }
    for block in defining {
        parsed.entry(block.text).or_insert_with(|| Arc::new(Block::parse(block.text, language)));
    }
    parsed
}

/// Parses and counts every block that the previous project does not have ready.
fn finish(
    drafts: Vec<Draft>,
    context: &Arc<Context>,
    parsed: &Parsed,
    before: Option<&Arc<Context>>,
) -> Vec<Arc<File>> {
    let same_context = before.is_some_and(|before| Arc::ptr_eq(before, context));
    let same_language = before.is_some_and(|before| before.language() == context.language());
    let stale = drafts.iter().filter(|draft| !same_context || draft.unchanged.is_none()).count();
    map(drafts, stale, |draft| {
        if let (Some(_), Some(file), true) = (draft.unchanged, draft.before, same_context) {
            return file.clone();
        }
        let earlier = draft.before.filter(|_| same_language).map_or(&[][..], |file| &file.blocks);
        let known = earlier.iter().map(|placed| (&*placed.block().tree.text, &placed.counted));
        let counter = Counter { context, same_context, known: known.collect() };
        let blocks = match (&draft.source.document, draft.unchanged) {
            (Some(document), _) => counter.document(document),
            (None, Some(_)) => {
                counter.pieces(&draft.source.text, &split(&draft.source.text), parsed)
            }
            (None, None) => counter.pieces(&draft.source.text, &draft.pieces, parsed),
        };
        Arc::new(File::new(draft.source.clone(), blocks))
    })
}

/// Counts the blocks of one file.
struct Counter<'a> {
    context: &'a Context,
    same_context: bool,
    /// Those of the file's previous version, by their text.
    known: FxHashMap<&'a str, &'a Arc<Counted>>,
}

impl Counter<'_> {
    fn count(
        &self,
        known: Option<&Arc<Counted>>,
        new: impl FnOnce() -> Arc<Block>,
    ) -> Arc<Counted> {
        match known {
            Some(counted) if self.same_context => counted.clone(),
            Some(counted) => self.context.count(counted.block.clone()),
            None => self.context.count(new()),
        }
    }

    fn pieces(&self, text: &str, pieces: &[Piece], parsed: &Parsed) -> Vec<Placed> {
        let pieces: Vec<_> =
            pieces.iter().map(|it| (it, self.known.get(it.span.of(text)).copied())).collect();
        let stale =
            pieces.iter().filter(|(_, known)| known.is_none() || !self.same_context).count();
        map(pieces, stale, |(piece, known)| {
            let own = piece.span.of(text);
            let counted = self.count(known, || {
                let ready = parsed.get(own).filter(|_| piece.kind != BlockKind::UseCase).cloned();
                ready.unwrap_or_else(|| Arc::new(Block::parse(own, self.context.language())))
            });
            Placed { offset: piece.span.start, line: piece.line, counted, origin: None }
        })
    }

    fn document(&self, document: &Arc<Document>) -> Vec<Placed> {
        let placed = |item: Option<u32>, offset, counted| {
            let line = document.lines.as_ref().map_or(0, |lines| lines.line(offset));
            Placed { offset, line, counted, origin: Some((document.clone(), item)) }
        };
        let rest = self.context.count(Block::of_document("", document.language).into());
        let items =
            map((0..).zip(&document.items).collect(), document.items.len(), |(at, item)| {
                let known = self.known.get(&*item.text).copied();
                let known = known.filter(|it| it.block.language == document.language);
                let start = item.text.source_of(Span::at(0)).start;
                placed(Some(at), start, self.count(known, || item.block.clone()))
            });
        [placed(None, 0, rest)].into_iter().chain(items).collect()
    }
}
