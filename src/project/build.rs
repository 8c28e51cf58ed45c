//! Builds a project, redoing only the blocks that changed since the previous one.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::index::Index;
use super::{BlockId, Context, Counted, File, Placed, Project, SourceFile, is_project_file};
use crate::language::{BlockKind, ENGLISH, Language};
use crate::spec::{Block, Content, Definitions, Settings};
use crate::syntax::{Piece, split};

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
        let (settings, context, parsed) = define(&defining, chosen, previous);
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
            index,
        }
    }

    /// The files that it was built from.
    pub fn sources(&self) -> Vec<SourceFile> {
        self.files
            .iter()
            .map(|file| SourceFile { path: file.path.clone(), text: file.text.clone() })
            .collect()
    }

    /// A project of these blocks alone, with the same settings. It has no text and no names to
    /// look up, and serves to price them.
    pub fn with_blocks(&self, context: &Arc<Context>, blocks: Vec<Arc<Counted>>) -> Self {
        let blocks = blocks.into_iter().map(|counted| Placed { offset: 0, line: 0, counted });
        let (path, text) = (Arc::default(), Arc::default());
        let file = File {
            path,
            text,
            blocks: blocks.collect(),
            lines: OnceLock::new(),
            ledger: OnceLock::new(),
            digest: OnceLock::new(),
        };
        Self {
            name: self.name.clone(),
            files: vec![Arc::new(file)],
            settings: self.settings.clone(),
            settings_block: None,
            context: context.clone(),
            definitions: Vec::new(),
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
    previous: Option<&'a Project>,
) -> (Arc<Settings>, Arc<Context>, Parsed<'a>) {
    if let Some(previous) = previous {
        let text = |&id: &BlockId| &*previous.block(id).tree.text;
        if defining.iter().map(|block| block.text).eq(previous.definitions.iter().map(text))
            && chosen.map(|block| block.text) == previous.settings_block.as_ref().map(text)
        {
            return (previous.settings.clone(), previous.context.clone(), Parsed::default());
        }
    }
    let language = chosen.map_or(ENGLISH, |block| Settings::language_of(block.text));
    let parsed = parse_defining(defining, language, previous);
    let settings = match chosen.map(|block| &parsed[block.text].content) {
        Some(Content::Project(settings)) => (**settings).clone(),
        _ => Settings::default(),
    };
    let definitions =
        Definitions::new(defining.iter().map(|block| &*parsed[block.text]), &settings.system);
    let context =
        Context::new(language, definitions, &settings, previous.map(|previous| &previous.context));
    (Arc::new(settings), context, parsed)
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
        let SourceFile { path, text } = draft.source.clone();
        let pieces = match (draft.unchanged, draft.before) {
            (Some(_), Some(file)) if same_context => return file.clone(),
            (Some(_), _) => split(&text),
            (None, _) => draft.pieces,
        };
        let earlier = draft.before.filter(|_| same_language).map_or(&[][..], |file| &file.blocks);
        let known: FxHashMap<&str, &Arc<Counted>> =
            earlier.iter().map(|placed| (&*placed.block().tree.text, &placed.counted)).collect();
        let pieces: Vec<_> =
            pieces.iter().map(|piece| (piece, known.get(piece.span.of(&text)))).collect();
        let stale = pieces.iter().filter(|(_, known)| known.is_none() || !same_context).count();
        let blocks = map(pieces, stale, |(piece, known)| {
            let own = piece.span.of(&text);
            let ready = || parsed.get(own).filter(|_| piece.kind != BlockKind::UseCase).cloned();
            let counted = match known {
                Some(&counted) if same_context => counted.clone(),
                Some(counted) => context.count(counted.block.clone()),
                None => context.count(
                    ready().unwrap_or_else(|| Arc::new(Block::parse(own, context.language()))),
                ),
            };
            Placed { offset: piece.span.start, line: piece.line, counted }
        });
        Arc::new(File {
            path,
            text: text.clone(),
            blocks,
            lines: OnceLock::new(),
            ledger: OnceLock::new(),
            digest: OnceLock::new(),
        })
    })
}
