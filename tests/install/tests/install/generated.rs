//! Each generated file, and each generated table of the manual, is fresh. `scripts/generate` has
//! these tests write them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use ash::vk;
use ferry_interop::table::{self, Source};
use ferry_interop::{Field, Switch};
use ferry_translator::{Options, Workaround};

use crate::home::repository;

fn expect_file(file: &str, fresh: &str) {
    let path = repository().join(file);
    if fs::read_to_string(&path).unwrap() != fresh {
        assert!(env::var_os("FERRY_GENERATE").is_some(), "{file} is stale: run scripts/generate");
        fs::write(path, fresh).unwrap();
    }
}

fn expect_output(file: &str, generator: &str, arguments: &[&Path]) {
    let output = Command::new(repository().join(generator)).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    expect_file(file, str::from_utf8(&output.stdout).unwrap());
}

/// Each table stands between `<!-- generated: NAME -->` and the next comment.
fn expect_tables(page: &str, tables: &[(&str, Vec<Vec<String>>)]) {
    let mut text = fs::read_to_string(repository().join(page)).unwrap();
    for (name, rows) in tables {
        let line = |row: &Vec<String>| {
            let cells: Vec<_> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let body: String = rows[1..].iter().map(line).collect();
        let marker = format!("<!-- generated: {name} -->");
        let start = text.find(&marker).unwrap() + marker.len();
        let end = start + text[start..].find("<!--").unwrap();
        let rule = "|---".repeat(rows[0].len());
        text.replace_range(start..end, &format!("\n\n{}{rule}|\n{body}\n", line(&rows[0])));
    }
    expect_file(page, &text);
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

#[test]
fn the_header_of_the_extension() {
    expect_output("layer/ext/include/vk_ferry_shader_dxil.h", "layer/ext/generate.py", &[]);
}

#[test]
fn the_structures_of_libferry() {
    expect_output("capi/src/types.rs", "capi/generate.py", &[]);
}

#[test]
fn the_registry() {
    let tools = env::var("FERRY_TEST_ENV").expect("this needs the pinned Vulkan tools");
    let registry = Path::new(&tools).join("share/vulkan/registry/vk.xml");
    expect_output("interop/src/registry.rs", "interop/generate.py", &[&registry]);
}

#[test]
fn the_tables_of_options() {
    let mut options = vec![row(["Option", "Values", "Default", "Effect"])];
    for option in Options::named() {
        let cells = [option.name().into(), option.syntax(), option.get(&Options::default())];
        let cells = cells.map(|it| if it.is_empty() { it } else { format!("`{it}`") });
        options.push([&cells[..], &[option.description().into()]].concat());
    }
    let mut workarounds = vec![row(["Workaround", "Effect"])];
    workarounds
        .extend(Workaround::all().map(|it| row([&format!("`{}`", it.name()), it.description()])));
    expect_tables("docs/options.md", &[("options", options), ("workarounds", workarounds)]);
}

/// The versions and extensions that bring a feature.
fn origin(switch: Switch) -> String {
    use vk::StructureType as Type;
    let first = Field::of_feature(switch.name).next().unwrap();
    let version = match first.s_type() {
        Type::PHYSICAL_DEVICE_FEATURES_2 => Some(0),
        Type::PHYSICAL_DEVICE_VULKAN_1_1_FEATURES => Some(1),
        _ => first.core_since().map(vk::api_version_minor),
    };
    let version = version.map(|minor| format!("Vulkan 1.{minor}"));
    let Some(own) = switch.own_field() else {
        let (version, extension) = version.zip(switch.implied_by()).unwrap();
        let extension = extension.to_string_lossy();
        return format!("{version} if its structure is chained, or else `{extension}`");
    };
    let extensions = own.extensions().iter().map(|name| format!("`{}`", name.to_string_lossy()));
    version.into_iter().chain(extensions).collect::<Vec<_>>().join(" or ")
}

#[test]
fn the_table_of_automatic_features() {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for switch in table::automatic() {
        let condition = switch.needs.map(|it| format!(" (if `{it}` is on)")).unwrap_or_default();
        let (origin, name) = (origin(switch), format!("`{}`{condition}", switch.name));
        match rows.iter_mut().find(|row| row[0] == origin) {
            Some(row) => row[1] += &format!(", {name}"),
            None => rows.push(vec![origin, name]),
        }
    }
    for (feature, source) in table::sources() {
        if let Source::Extension { is_automatic: true, .. } = source {
            rows.push(row([&format!("`{}`", feature.name()), "The extension alone"]));
        }
    }
    rows.sort();
    rows.insert(0, row(["From", "Features"]));
    expect_tables("docs/extension.md", &[("automatic features", rows)]);
}
