use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Outcome, Status, output, projects};
use crate::import::{Document, Imported, Proposal, main_language};
use crate::language::Language;
use crate::project::{PROJECT_FILE, Project};
use crate::text::escape;
use crate::text::number::counted;
use crate::workspace::disk::{self, FileError, Replace};
use crate::workspace::{Root, Sources, is_declared, read_document};

const GLOSSARY_FILE: &str = "glossary.req";

#[derive(clap::Args)]
pub struct Args {
    /// Markdown, text, HTML, Word (.docx) or PDF files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The project's folder; it is made if it is missing, and nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

struct Source {
    path: PathBuf,
    /// The folder that was named, or that holds it.
    root: Root,
    /// Its path inside the folder that was named, or only its name.
    inside: PathBuf,
    /// A folder may well hold other documents, so only a named file must have a use case.
    is_named: bool,
}

/// The folder that is written to, and how that has gone.
struct Target {
    root: Root,
    status: Status,
    summary: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let (documents, status) = read_all(&args.paths);
    if documents.is_empty() {
        return Err("no use case was found, and nothing was written".into());
    }
    let failed = |error| FileError::io(&args.out, &error);
    fs::create_dir_all(&args.out).map_err(failed)?;
    let root = Root { folder: dunce::canonicalize(&args.out).map_err(failed)?, is_declared: true };
    let existing = is_declared(&root.folder).then(|| Project::new("", &root.read(&[]).0, None));
    let read_in_place = existing.as_ref().map(|it| Sources::new(&root, &it.settings));
    let is_source = |it: &&Source| read_in_place.as_ref().is_some_and(|all| all.names(&it.path));
    for source in documents.iter().map(|(source, _)| source).filter(is_source) {
        let problem = "is under `Sources`, and will count twice until you take it out there";
        output::warning(&FileError::new(&source.path, problem));
    }
    let all: Vec<&Document> = documents.iter().map(|(_, document)| &**document).collect();
    let language =
        existing.as_ref().map_or_else(|| main_language(&all), |project| project.context.language());
    let mut target = Target { root, status, summary: Vec::new() };
    let written = target.write_documents(&documents, language);
    if !written.is_empty() {
        target.write_glossary(&written, existing.as_ref(), language);
        let folder = disk::shown(&target.root.folder);
        let total = counted(written.iter().map(|it| it.items.len()).sum(), "use case");
        target.summary.push(format!(
            "Imported {total}. Next, run `reqlens check {folder}` and `reqlens estimate {folder}`."
        ));
    }
    output::print(
        &target
            .summary
            .iter()
            .flat_map(|line| [escape::terminal(line), "\n".into()])
            .collect::<String>(),
    )?;
    Ok(target.status)
}

/// Says what is wrong with each file that gives no use case, and goes on.
fn read_all(paths: &[PathBuf]) -> (Vec<(Source, Arc<Document>)>, Status) {
    let (mut seen, mut documents, mut status) = (BTreeSet::new(), Vec::new(), Status::Fine);
    let sources = paths.iter().flat_map(|path| sources(path, &mut status));
    let sources: Vec<Source> = sources.filter(|source| seen.insert(source.path.clone())).collect();
    let results: Vec<_> = sources.par_iter().map(|it| read_document(&it.root, &it.path)).collect();
    for (source, result) in sources.into_iter().zip(results) {
        let problem = match result.map(|file| file.document.filter(|it| !it.items.is_empty())) {
            Ok(Some(document)) => {
                let gap = document.gap().map(|gap| FileError::new(&source.path, gap));
                documents.push((source, document));
                let Some(gap) = gap else { continue };
                gap
            }
            Ok(None) if source.is_named => projects::no_use_case(&source.path),
            Ok(None) => {
                output::warning(&FileError::new(&source.path, "has no use case, and was skipped"));
                continue;
            }
            Err(error) => error,
        };
        output::error(&problem);
        status = Status::Incomplete;
    }
    (documents, status)
}

/// The documents at a path. What cannot be found or read there is reported.
fn sources(path: &Path, status: &mut Status) -> Vec<Source> {
    let mut report = |error: &FileError| {
        output::error(error);
        *status = Status::Incomplete;
    };
    let Ok(real) = dunce::canonicalize(path).map_err(|error| report(&FileError::io(path, &error)))
    else {
        return Vec::new();
    };
    let is_named = !real.is_dir();
    let folder = real.parent().filter(|_| is_named).unwrap_or(&real).to_owned();
    let root = Root { folder, is_declared: false };
    let found = Sources::of_paths(&[real]).on_disk(&root);
    found.errors.iter().for_each(report);
    found.skipped.iter().for_each(output::warning);
    let source = |path: PathBuf| Source {
        inside: root.relative(&path).into(),
        path,
        root: root.clone(),
        is_named,
    };
    found.files.into_iter().map(source).collect()
}

/// Returns the file's path as the user should see it.
fn create(path: &Path, text: &str) -> Result<String, FileError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
    disk::write(path, text.as_bytes(), Replace::Nothing)?;
    Ok(disk::shown(path))
}

impl Target {
    fn write(&mut self, name: &Path, text: &str) -> Option<String> {
        self.note(create(&self.root.folder.join(name), text))
    }

    fn note(&mut self, result: Result<String, FileError>) -> Option<String> {
        if let Err(error) = &result {
            output::error(error);
            self.status = Status::Incomplete;
        }
        result.ok()
    }

    /// Returns those that were written.
    fn write_documents<'a>(
        &mut self,
        documents: &'a [(Source, Arc<Document>)],
        language: &'static Language,
    ) -> Vec<&'a Document> {
        let mut taken = BTreeSet::new();
        let path = |(source, _): &(Source, Arc<Document>)| {
            self.root.folder.join(free_name(&source.inside, &mut taken))
        };
        let paths: Vec<PathBuf> = documents.iter().map(path).collect();
        let write = |((source, document), path): (&(Source, Arc<Document>), PathBuf)| {
            let imported = document.write(&source.inside.to_string_lossy(), language);
            (create(&path, &imported.text), imported)
        };
        let results: Vec<_> = documents.par_iter().zip(paths).map(write).collect();
        let mut done = Vec::new();
        for ((source, document), (result, imported)) in documents.iter().zip(results) {
            let Some(written) = self.note(result) else { continue };
            let from = disk::shown(&source.path);
            self.summary.push(format!(
                "{from} -> {written}: {}",
                counted(document.items.len(), "use case")
            ));
            self.summary.extend(notes(document, &imported));
            done.push(&**document);
            if document.language != language {
                let (own, project) = (document.language.code, language.code);
                output::warning(&format!(
                    "{from}: is in `{own}` and the project in `{project}`, so it may be miscounted; import it into a folder of its own"
                ));
            }
        }
        done
    }

    fn write_glossary(
        &mut self,
        documents: &[&Document],
        existing: Option<&Project>,
        language: &Language,
    ) {
        let proposal = Proposal::new(documents, existing.map(Project::vocabulary), language);
        if existing.is_none() {
            let written = self.write(Path::new(PROJECT_FILE), &proposal.project(&self.root.name()));
            self.summary.extend(written.map(|path| format!("{path}: language {}", language.code)));
        }
        if !proposal.system.is_empty() {
            self.summary.push(format!("The steps call the system: {}", proposal.system.join(", ")));
        }
        let Some(glossary) = proposal.glossary() else { return };
        let mut names = (1..).map(|number| numbered(Path::new(GLOSSARY_FILE), number));
        let name = names.find(|name| !self.root.folder.join(name).exists()).unwrap_or_default();
        let (actors, nouns) =
            (counted(proposal.actors.len(), "actor"), counted(proposal.entities.len(), "noun"));
        let written = self.write(&name, &glossary);
        self.summary.extend(
            written.map(|path| format!("{path}: {actors}, and {nouns} to confirm as entities")),
        );
    }
}

/// `a.req` for 1, and `a-2.req` for 2.
fn numbered(source: &Path, number: usize) -> PathBuf {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    source.with_file_name(format!("{}{suffix}.req", stem.trim_start_matches('.')))
}

/// Names that differ only in case are one file on Windows and macOS.
fn free_name(source: &Path, taken: &mut BTreeSet<String>) -> PathBuf {
    let is_free = |name: &PathBuf| {
        let lower = PathBuf::from(name.to_string_lossy().to_lowercase());
        !lower.ends_with(PROJECT_FILE)
            && lower != Path::new(GLOSSARY_FILE)
            && taken.insert(lower.to_string_lossy().into_owned())
    };
    (1..).map(|number| numbered(source, number)).find(is_free).unwrap_or_default()
}

/// What to look at in one document's use cases.
fn notes(document: &Document, imported: &Imported) -> Vec<String> {
    let assumed = |has_picture| -> Vec<String> {
        let flowless =
            document.items.iter().filter(|it| !it.has_flow() && it.has_picture == has_picture);
        flowless.map(|it| it.block.name()).collect()
    };
    let commented = imported
        .commented
        .iter()
        .map(|(name, lines)| format!("{name} ({})", counted(*lines, "line")));
    let lists = [
        ("size assumed, since the flow is only a picture", assumed(true)),
        ("size assumed, since there is no main scenario", assumed(false)),
        ("kept as fields, and not counted", imported.uncounted.iter().cloned().collect()),
        ("kept as comments", commented.collect()),
    ];
    lists
        .iter()
        .filter(|list| !list.1.is_empty())
        .map(|(title, names)| format!("  {title}: {}", names.join(", ")))
        .collect()
}
