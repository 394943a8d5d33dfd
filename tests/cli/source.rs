//! The source keeps the shape that `docs/architecture.md` describes.

use std::fs;
use std::path::Path;

use crate::support::REPOSITORY;

#[test]
fn modules_import_only_from_those_below() {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let source = Path::new(REPOSITORY).join("src");
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let is_harness = file.iter().any(|folder| folder == "harness");
        if file.extension().is_none_or(|extension| extension != "rs")
            || is_harness
            || file.ends_with("src/main.rs")
        {
            continue;
        }
        let module = file
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        let level = layers
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        for path in text.split("crate::").skip(1) {
            let named = path
                .strip_prefix('{')
                .map_or(path.split(',').next(), |group| group.split('}').next())
                .unwrap();
            let mut modules =
                named.split(',').filter_map(|name| name.trim().split(|c: char| !c.is_alphanumeric()).next());
            assert_eq!(modules.find(|used| layers[..level].contains(used)), None, "{}", file.display());
        }
    }
}
