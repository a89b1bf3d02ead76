//! Every automatic feature and extension, against Khronos' list of all rules of valid usage.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fs;

use ash::vk;
use ferry_layer_tests::bindings::{RAY_TRACING, device_info, with_ray_tracing};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, pinned_tools};

/// After a feature's name, these make a rule that can only be broken with the feature off, or that
/// does not depend on whether it is on.
const HARMLESS: [&str; 6] =
    ["is not", "are not", "must be enabled", "must be VK_TRUE", "is VK_FALSE", "is supported"];

/// The numbers of all other rules that name one, by why they hold.
const REVIEWED: &[(&str, &[&str])] = &[
    ("the layer sets the feature that the extension implies", &["02832", "02834", "02835"]),
    ("the layer turns multiview on first", &["00580", "00581", "07032"]),
    ("this is a render pass's multiview", &["00018", "02373", "02688", "03198", "06510", "10772"]),
    ("any one of several features will do", &["06286", "06328", "06338"]),
    ("support counts, not use", &["10006"]),
    ("the heaps then do without update-after-bind", &["10247"]),
    (
        "the layer's own requests obey, and it warns of the application's",
        &["10636", "10637", "10638"],
    ),
    ("they ask no more than 00240 does without the feature", &["10207", "10208"]),
    ("they allow all that the rules without the feature do", &["10165", "10166"]),
    ("the layer rewrites these blits", &["10579", "10580"]),
    ("the layer leaves these off where the state can be dynamic", &["07620", "07633"]),
];

/// What the layer turns on for a driver that has everything in `header`.
fn automatic_features(header: &str) -> Vec<String> {
    let names = header.lines().filter(|line| line.contains("_EXTENSION_NAME "));
    let names = names.filter_map(|line| CString::new(line.split('"').nth(1)?).ok());
    mock::driver().extensions = names.map(|name| &*Box::leak(name.into_boxed_c_str())).collect();
    let mut model =
        vk::PhysicalDeviceVulkanMemoryModelFeatures::default().vulkan_memory_model(true);
    let info = with_ray_tracing(device_info(Default::default(), Default::default()));
    let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default();
    let with_vulkan12 = with_ray_tracing(device_info(Default::default(), Default::default()));
    let infos = [info.push_next(&mut model), with_vulkan12.push_next(&mut vulkan12)];
    let of =
        |info| unsafe { Device::new(info, &RAY_TRACING).ferry().automatic_features() }.unwrap();
    infos.map(of).concat()
}

fn without_tags(html: &str) -> String {
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |it| it.1));
    pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn may_forbid_more(rule: &str, feature: &str) -> bool {
    rule.match_indices(feature).any(|(at, _)| {
        let (before, after) = (&rule[..at], &rule[at + feature.len()..]);
        let is_in_word = before.ends_with(char::is_alphanumeric)
            || after.starts_with(|next: char| next.is_alphanumeric() || next == '_');
        let skip = |text: &str, word| text.trim_start_matches(word).to_owned();
        let after = [" features", " feature", " extension", ",", " "]
            .iter()
            .fold(after.to_owned(), |text, &word| skip(&text, word));
        !is_in_word && !HARMLESS.iter().any(|words| after.starts_with(words))
    })
}

#[test]
fn each_rule_that_an_automatic_feature_could_break_has_been_reviewed() {
    let Some(tools) = pinned_tools() else { return };
    isolated(|| {
        let read = |path| fs::read_to_string(tools.join(path)).unwrap();
        let features = automatic_features(&read("include/vulkan/vulkan_core.h"));
        let json = read("share/vulkan/registry/validusage.json");
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        let commands = json["validation"].as_object().unwrap().values();
        let lists = commands.flat_map(|it| it.as_object().unwrap().values());
        let mut found = BTreeSet::new();
        for rule in lists.flat_map(|it| it.as_array().unwrap()) {
            let (id, text) = (rule["vuid"].as_str().unwrap(), rule["text"].as_str().unwrap());
            let named = features.iter().filter(|feature| text.contains(*feature));
            if named.into_iter().any(|feature| may_forbid_more(&without_tags(text), feature)) {
                found.insert(id.rsplit('-').next().unwrap());
            }
        }
        let reviewed: BTreeSet<_> = REVIEWED.iter().flat_map(|row| row.1).copied().collect();
        let (new, stale) = (&found - &reviewed, &reviewed - &found);
        assert!(new.is_empty() && stale.is_empty(), "review {new:?}, and drop {stale:?}");
    });
}
