//! No two modules of a crate import each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};

/// A path from the root of a crate.
type Name = Vec<String>;

/// The modules of one crate.
#[derive(Default)]
struct Crate {
    /// The paths that each module names, but for those that it only hands on with `pub use`.
    uses: BTreeMap<Name, Vec<Name>>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<Name, Name>,
}

/// Reads one path or tree of paths, and returns each with the name that it binds.
fn read_paths(tokens: &mut &[TokenTree], mut path: Name) -> Vec<(Name, String)> {
    while let [first, rest @ ..] = *tokens {
        *tokens = rest;
        match first {
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Group(group) => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                let branches =
                    inner.split(|token| token.to_string() == ",").filter(|branch| !branch.is_empty());
                return branches.flat_map(|mut branch| read_paths(&mut branch, path.clone())).collect();
            }
            _ => break,
        }
        match *tokens {
            [one, two, rest @ ..] if format!("{one}{two}") == "::" => *tokens = rest,
            [word, name, ..] if word.to_string() == "as" => return vec![(path, name.to_string())],
            _ => break,
        }
    }
    let name = path.iter().rfind(|&name| name != "self").cloned().unwrap_or_default();
    vec![(path, name)]
}

impl Crate {
    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own = (!["lib", "main", "mod"].contains(&stem)).then(|| stem.to_owned());
            let module: Name = parent.iter().cloned().chain(own).collect();
            if stem == "tests" {
            } else if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add(&module, fs::read_to_string(&path).unwrap().parse().unwrap());
            }
        }
    }

    fn add(&mut self, module: &Name, source: TokenStream) {
        self.uses.entry(module.clone()).or_default();
        let all: Vec<_> = source.into_iter().collect();
        let (mut tokens, mut before) = (&all[..], Vec::<String>::new());
        while let [first, rest @ ..] = tokens {
            let ago = |steps: usize| before.len().checked_sub(steps).map_or("", |at| &before[at]);
            let is_use = ago(1) == "use";
            match (first, rest) {
                (TokenTree::Ident(_), [one, two, ..]) if format!("{one}{two}") == "::" => {
                    let is_public = ago(2) == "pub" || ago(3) == "pub";
                    for (path, name) in read_paths(&mut tokens, module.clone()) {
                        if is_use {
                            self.aliases.insert([&module[..], &[name]].concat(), path.clone());
                        }
                        if !(is_use && is_public) {
                            self.uses.get_mut(module).unwrap().push(path);
                        }
                    }
                    before.clear();
                    continue;
                }
                // A module within the file has other parents, and is mostly its tests.
                (TokenTree::Group(group), _) if ago(2) != "mod" => self.add(module, group.stream()),
                _ => {}
            }
            before.push(if let TokenTree::Ident(word) = first { word.to_string() } else { String::new() });
            tokens = rest;
        }
    }

    /// The module that defines what a path names.
    fn home(&self, path: &[String]) -> Name {
        let mut module = Name::new();
        for name in path {
            let inner = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.uses.contains_key(&inner) => module = inner,
                _ => match self.aliases.get(&inner).filter(|&alias| !alias.starts_with(&inner)) {
                    Some(alias) => return self.home(alias),
                    None => break,
                },
            }
        }
        module
    }

    fn mutual_imports(&self) -> Vec<String> {
        let imports = self
            .uses
            .iter()
            .flat_map(|(from, paths)| paths.iter().map(|path| (from.clone(), self.home(path))));
        let imports: BTreeSet<_> = imports.collect();
        let mutual =
            imports.iter().filter(|(from, to)| from < to && imports.contains(&(to.clone(), from.clone())));
        mutual.map(|(from, to)| format!("::{} and ::{}", from.join("::"), to.join("::"))).collect()
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut found = Vec::new();
    for folder in crates
        .chain([root.into(), root.join("xtask"), root.join("python")])
        .filter(|folder| folder.join("src").exists())
    {
        let mut modules = Crate::default();
        modules.add_folder(&folder.join("src"), &[]);
        let name = folder.strip_prefix(root).unwrap().display();
        found.extend(modules.mutual_imports().iter().map(|pair| format!("{name}: {pair}")));
    }
    assert!(found.is_empty(), "these import each other:\n{}", found.join("\n"));
}

#[test]
fn imports_are_seen_through_groups_and_exports() {
    let mut modules = Crate::default();
    for (module, source) in [
        ("", "mod a; mod b; mod c; pub use a::A; pub(crate) use b::B as Bee;"),
        ("a", "use crate::{Bee, c::{self, C}};"),
        ("b", "fn b() { super::A::new() }"),
        ("c", "use std::fmt; mod tests { use crate::A; }"),
    ] {
        modules.add(&module.split_terminator("::").map(String::from).collect(), source.parse().unwrap());
    }
    assert_eq!(modules.mutual_imports(), ["::a and ::b"]);
}
