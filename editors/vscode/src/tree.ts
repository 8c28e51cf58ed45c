// The side bar's list of use cases: project, release, use case.
import * as vscode from "vscode";

import type { Item, Project, Release, Server } from "./server";

/** The whole list is fetched anew, so it waits for a pause in typing. */
const PAUSE_MS = 400;
const BY_ID = new Intl.Collator(undefined, { numeric: true });

/** The id keeps a row open or selected while its figures change. */
class Row extends vscode.TreeItem {
  /** On a project's row, for the commands of its buttons. */
  root?: string;

  constructor(
    id: string,
    label: string,
    summary: string,
    icon: string,
    readonly children: Row[] = [],
  ) {
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    super(label, children.length > 0 ? Expanded : None);
    this.id = id;
    this.description = summary;
    this.tooltip = `${label}\n${summary}`;
    this.iconPath = new vscode.ThemeIcon(icon);
  }
}

function itemRow(item: Item, id: string): Row {
  const row = new Row(id, item.name, item.summary, "note");
  const selection = new vscode.Range(item.line, 0, item.line, 0);
  const uri = vscode.Uri.parse(item.uri);
  row.command = { command: "vscode.open", title: "Open", arguments: [uri, { selection }] };
  return row;
}

function releaseRow(release: Release, root: string): Row {
  const id = JSON.stringify([root, release.name]);
  const sorted = release.items.toSorted((a, b) => BY_ID.compare(a.name, b.name));
  const items = sorted.map((item, index) => itemRow(item, id + String(index)));
  return new Row(id, release.title, release.summary, "milestone", items);
}

/**
 * Releases follow their project instead of standing inside it: with three open levels, VS Code
 * 1.114 put one project's rows under another.
 */
function projectRows(project: Project): Row[] {
  const releases = project.releases.map((release) => releaseRow(release, project.root));
  const hasReleases = project.releases.some((release) => release.name !== null);
  const items = hasReleases ? [] : releases.flatMap((release) => release.children);
  const row = new Row(project.root, project.name, project.summary, "project", items);
  row.tooltip = `${project.name}\n${project.detail}`;
  row.contextValue = "project";
  row.root = project.root;
  return hasReleases ? [row, ...releases] : [row];
}

/** Among several projects, a button in the view's title could mean any. Their rows have their own. */
async function topRows(server: Server): Promise<Row[]> {
  const projects = await server.projects("use cases");
  await vscode.commands.executeCommand("setContext", "reqlens.oneProject", projects.length === 1);
  return projects.flatMap(projectRows);
}

/** VS Code asks for the rows only while the view is visible. */
export function createTree(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let timer: NodeJS.Timeout | undefined;
  return vscode.Disposable.from(
    changed,
    server.onDidChange(() => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        changed.fire();
      }, PAUSE_MS);
    }),
    vscode.window.registerTreeDataProvider<Row>("reqlens.useCases", {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? topRows(server),
    }),
  );
}
