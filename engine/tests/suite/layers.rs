//! The engine's folders are layers, and its files use each other in no circle. Calls of methods are not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: &str = "base, expression, uncertain, document, present, kinds, compare, import, export, journal, compat, examples, \
    templates, view, tools, unstable";

#[derive(Default)]
struct File {
    /// The path of each name that a `use` brings in.
    imports: BTreeMap<String, String>,
    /// The names and paths in the rest of its code, and the paths of its globs.
    mentions: BTreeSet<String>,
}

/// Both by module, as in `crate::base::json`.
type Files = BTreeMap<String, File>;
type Uses = BTreeMap<String, BTreeSet<String>>;

fn read(path: &Path, module: &str, files: &mut Files) {
    for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let module = match entry.file_stem().unwrap().to_str().unwrap() {
            "bin" => continue,
            "lib" | "mod" => module.to_owned(),
            name => format!("{module}::{name}"),
        };
        if entry.is_dir() {
            read(&entry, &module, files);
        } else if entry.extension().is_some_and(|extension| extension == "rs") {
            files.insert(module, parse(&fs::read_to_string(entry).unwrap()));
        }
    }
}

fn parse(text: &str) -> File {
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    let (mut file, mut lines) = (File::default(), lines.map(|line| line.split("//").next().unwrap().trim()));
    while let Some(line) = lines.next() {
        let statement = ["use ", "pub use ", "pub(crate) use ", "pub(super) use "].map(|way| line.strip_prefix(way));
        let Some(mut tree) = statement.into_iter().flatten().next().map(String::from) else {
            file.mentions.extend(line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).map(String::from));
            continue;
        };
        while !tree.ends_with(';') {
            tree += lines.next().unwrap();
        }
        let mut prefixes = vec![String::new()];
        for piece in tree.split_inclusive(['{', '}', ',', ';']) {
            let (leaf, mark) = piece.split_at(piece.len() - 1);
            let path = prefixes.last().unwrap().clone() + leaf.trim();
            let (path, alias) = path.split_once(" as ").map_or((&*path, None), |(path, alias)| (path, Some(alias)));
            let path = path.replace("::self", "");
            match alias.or(path.rsplit("::").next()).unwrap() {
                "" => prefixes.extend((mark == "{").then_some(path)),
                "*" => file.mentions.extend([path]),
                name => file.imports.extend([(name.into(), path.clone())]),
            }
            prefixes.truncate(prefixes.len() - usize::from(mark == "}"));
        }
    }
    file
}

/// The module that a path leads to through any re-exports, and whether it ends at an item there.
fn resolve(files: &Files, from: &str, path: &str) -> (String, bool) {
    let (mut module, mut names) = (from.to_owned(), path.split("::").peekable());
    while let Some(name) = names.next() {
        let (child, import) = (format!("{module}::{name}"), files[&module].imports.get(name));
        module = match name {
            "crate" => name.into(),
            "self" => module,
            "super" => module.rsplit_once("::").map_or("crate", |(parent, _)| parent).into(),
            // The last name may be that of a function, re-exported from a file of the same name.
            _ if files.contains_key(&child) && (names.peek().is_some() || import.is_none()) => child,
            _ => match import.filter(|other| *other != path).map(|other| resolve(files, &module, other)) {
                Some((other, false)) => other,
                found => return found.unwrap_or((module, true)),
            },
        };
    }
    (module, false)
}

/// For each file, the others whose items its code names. A name that it only passes on counts if `with_imports`.
fn uses(with_imports: bool) -> Uses {
    let mut files = Files::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut files);
    let used = |module: &String, file: &File| {
        let paths = file.mentions.iter().chain(file.imports.values().filter(|_| with_imports));
        let found = paths.map(|path| resolve(&files, module, path));
        found.filter(|(other, is_item)| (*is_item || with_imports) && other != module).map(|(other, _)| other).collect()
    };
    files.iter().map(|(module, file)| (module.clone(), used(module, file))).collect()
}

fn find_circles<'a>(uses: &'a Uses, file: &'a str, trail: &mut Vec<&'a str>, seen: &mut BTreeSet<&'a str>) -> String {
    if let Some(start) = trail.iter().position(|earlier| *earlier == file) {
        return format!("{} -> {file}\n", trail[start..].join(" -> "));
    }
    trail.push(file);
    let next = seen.insert(file).then_some(&uses[file]).into_iter().flatten();
    let circles = next.map(|other| find_circles(uses, other, trail, seen)).collect();
    trail.pop();
    circles
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let layer = |module: &str| {
        let folder = module.split("::").nth(1)?;
        Some(LAYERS.split(", ").position(|layer| layer == folder).unwrap_or_else(|| panic!("{folder} is in no layer")))
    };
    for (file, others) in uses(true).iter().filter(|(file, _)| layer(file).is_some()) {
        let later: Vec<_> = others.iter().filter(|other| layer(other) > layer(file)).collect();
        assert!(later.is_empty(), "{file} uses {later:?}, against the order {LAYERS}");
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let (uses, mut seen) = (uses(false), BTreeSet::new());
    let circles: String = uses.keys().map(|file| find_circles(&uses, file, &mut Vec::new(), &mut seen)).collect();
    assert!(circles.is_empty(), "Move what these files share into a file of its own:\n{circles}");
}
