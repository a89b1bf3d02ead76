use std::process::Command;

use ferry_translator::{Node, NodeLaunch, Options, Target, parse, reflect};

#[test]
fn the_graph_gives_the_results_of_the_cpu() {
    assert!(Command::new(env!("CARGO_BIN_EXE_ferry-work-graph")).status().unwrap().success());
}

fn node(name: &str) -> Node {
    let module = parse(include_bytes!("../shaders/graph.dxil")).unwrap();
    reflect(&[&module], name, &Options::default(), &Target::default()).unwrap().node.unwrap()
}

#[test]
fn reflection_gives_what_the_nodes_declare() {
    let (spread, halve, tally) = (node("Spread"), node("Halve"), node("Tally1"));
    let launches = [&spread, &halve, &tally].map(|it| (it.launch, it.is_program_entry));
    use NodeLaunch::*;
    assert_eq!(launches, [(Broadcasting, true), (Thread, false), (Coalescing, false)]);
    assert_eq!((spread.dispatch_grid, spread.max_dispatch_grid), (None, Some([1024, 1, 1])));
    assert_eq!(spread.input.grid.map(|it| (it.offset, it.components, it.bits)), Some((4, 1, 32)));
    assert_eq!((tally.id.name.as_str(), tally.id.index, tally.records_per_group), ("Tally", 1, 16));
    assert_eq!(node("CountHalvings").shares_input_of, Some(tally.id));

    let edges: Vec<_> = (halve.outputs.iter())
        .map(|it| (it.target.name.as_str(), it.array_size, it.record.size, it.shares_budget_with))
        .collect();
    let expected = [
        ("Halve", Some(1), 8, None),
        ("Tally", Some(2), 8, Some(0)),
        ("CountEven", Some(1), 0, None),
    ];
    assert_eq!((&edges[..], halve.max_recursion_depth), (&expected[..], 6));
}
