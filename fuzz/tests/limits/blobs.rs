//! A blob past each limit.

use ferry_fuzz::bitstream::{Item, SYMBOLS};
use ferry_fuzz::container::{assemble, words};

use crate::module::*;

/// `what` is a row of the manual's table, and `past` one more than its limit.
pub fn past(what: &str, past: u64) -> Vec<u8> {
    let mut module = Module::new();
    match what {
        "Bytes of bitcode" => {
            let mut blob = vec![0; past as usize];
            blob[..4].copy_from_slice(b"BC\xc0\xde");
            blob
        }
        "Bytes in a name" => {
            module.profile("cs");
            module.entry_point(&"n".repeat(past as usize), &[]);
            module.finish(|main| vec![main])
        }
        "Levels in a type or a constant" => {
            (0..past).fold(I32, |element, _| module.array(1, element));
            module.compute_shader(|main| vec![main])
        }
        "Scalars in one value" => {
            let array = module.array(past, I32);
            let value = module.undefined(array);
            shader(module, |main| _ = main.extract(value))
        }
        "Bytes in one variable" => variables(1, past.div_ceil(4)),
        "Variables in an entry point" => variables(past, 1),
        "Elements in the initialised arrays of an entry point" => {
            let array = module.array(past, I32);
            let variable = module.global(record(7, [array, 3, module.values() + 2, 3, 0, 0]));
            module.constant(array, record(22, 0..past));
            let zero = module.integer(I32, 0);
            shader(module, |main| {
                let operands = [variable, zero, zero].map(|value| main.relative(value));
                main.define(record(43, [1, array].into_iter().chain(operands)));
            })
        }
        "Resources in an entry point" => constant_buffers(past, 0),
        "Fields in the constant buffers of an entry point" => constant_buffers(1, past.ilog2()),
        "Instructions in an entry point, with calls inlined" => {
            calls(2, (past / 1024).ilog2(), |leaf| _ = divisions(leaf, 1024))
        }
        "Operands in an entry point, with calls inlined" => {
            let array = module.array(1 << 16, I32);
            let ty = module.signature(VOID, &[array]);
            let (callee, argument) = (module.function(ty), module.undefined(array));
            module.compute_shader(|empty| {
                let mut main = empty.clone();
                (0..past.div_ceil(1 << 16)).for_each(|_| main.call(callee, &[argument]));
                vec![main, empty]
            })
        }
        "Basic blocks in an entry point, with calls inlined" => calls(2, past.ilog2(), |_| {}),
        "Bytes of bitcode in an entry point, with calls inlined" => {
            let name = record(1, vec![u64::from(b'n'); 1 << 20]);
            let names = Item::Block { id: SYMBOLS, items: vec![name] };
            calls(2, (past >> 20).ilog2(), |leaf| leaf.items.push(names))
        }
        "Nested calls" => calls(1, past as u32, |_| {}),
        "Nested loops" => shader(module, |main| {
            let condition = main.condition();
            (1..=past + 1).for_each(|next| main.end_block(record(11, [next])));
            (1..=past).rev().for_each(|header| main.branch(condition, header, main.blocks + 1));
        }),
        "Loops with several entries" => shader(module, |main| {
            let condition = main.condition();
            for at in (0..past).map(|index| 3 * index) {
                for [taken, otherwise] in [[1, 2], [2, 3], [1, 3]] {
                    main.branch(condition, at + taken, at + otherwise);
                }
            }
        }),
        "Cases in a switch" => {
            let cases: Vec<_> = (0..past).flat_map(|case| [module.integer(I32, case), 1]).collect();
            shader(module, |main| {
                let selector = main.load();
                let head = [I32, main.relative(selector), 1];
                main.end_block(record(12, head.into_iter().chain(cases)));
            })
        }
        "Branches to one block" => shader(module, |main| {
            let (condition, value) = (main.condition(), main.load());
            main.end_block(record(11, [1]));
            for next in 2..past + 2 {
                main.store(value);
                main.branch(condition, past + 2, next);
            }
            main.end_block(record(11, [1]));
            main.store(value);
        }),
        "Parameters, samplers or ranges in a root signature" => {
            let ranges = (0..past as usize).flat_map(|register| [0, 1, register, 0, register]);
            root_signature(0, &[past as usize, 44].into_iter().chain(ranges).collect::<Vec<_>>())
        }
        "Bytes of root arguments" => root_signature(1, &[0, 0, past.div_ceil(4) as usize]),
        "Bytes of subobjects" => subobjects(past.div_ceil(1 << 20) as usize, 1 << 20),
        "Outputs of a node" => {
            let output = module.list(&[]);
            let outputs = module.list(&vec![output; past as usize]);
            let kind_and_launch = [8, 15, 13, 1, 21].map(|number| module.number(number));
            module.profile("lib");
            module.entry_point("main", &[&kind_and_launch[..], &[outputs]].concat());
            module.finish(|main| vec![main])
        }
        "Ray queries in an entry point" => {
            let allocate = module.operation("dx.op.allocateRayQuery", I32, &[I32, I32]);
            let arguments = [178, 0].map(|number| module.integer(I32, number));
            shader(module, |main| {
                (0..past).for_each(|_| _ = main.call_for_value(allocate, &arguments))
            })
        }
        "Hit objects that a loop can keep" => kept_hit_objects(past),
        // The guard against a zero divisor takes several.
        "SPIR-V ids" => calls(2, (past / 2048).ilog2(), |leaf| {
            let quotient = divisions(leaf, 1024);
            leaf.store(quotient);
        }),
        _ => panic!("no blob is past the limit of {what:?}"),
    }
}

fn shader(module: Module, write: impl FnOnce(&mut Body)) -> Vec<u8> {
    module.compute_shader(|mut main| {
        write(&mut main);
        vec![main]
    })
}

fn divisions(body: &mut Body, count: u64) -> u64 {
    let dividend = body.load();
    (0..count).fold(dividend, |divisor, _| body.divide(dividend, divisor))
}

fn variables(count: u64, words: u64) -> Vec<u8> {
    let mut module = Module::new();
    let (array, one) = (module.array(words, I32), module.integer(I32, 1));
    shader(module, |main| {
        (0..count).for_each(|_| _ = main.define(record(19, [array, I32, one, 67])))
    })
}

/// A loop makes a hit object, and passes it through an array of them.
fn kept_hit_objects(count: u64) -> Vec<u8> {
    let mut module = Module::new();
    let object = module.ty(8, &[I8, 0]);
    let array = module.array(count, object);
    let make = module.operation("dx.op.hitObject_MakeNop", object, &[I32]);
    let test = module.operation("dx.op.hitObject_StateScalar.i1", I1, &[I32, object]);
    let [make_nop, is_nop, one] = [266, 271, 1].map(|number| module.integer(I32, number));
    let ray_generation = [8, 7].map(|number| module.number(number));
    module.profile("lib");
    module.entry_point("main", &ray_generation);
    module.finish(|mut main| {
        let objects = main.define(record(19, [array, I32, one, 67]));
        main.end_block(record(11, [1]));
        let made = main.call_for_value(make, &[make_nop]);
        main.items.push(record(44, [main.relative(objects), main.relative(made), 3, 0]));
        let kept = main.define(record(20, [main.relative(objects), object, 3, 0]));
        let goes_on = main.call_for_value(test, &[is_nop, kept]);
        main.branch(goes_on, 1, 2);
        vec![main]
    })
}

/// Each function calls the next so many times.
fn calls(times: u32, depth: u32, write_leaf: impl FnOnce(&mut Body)) -> Vec<u8> {
    let mut module = Module::new();
    let callees: Vec<_> = (0..depth).map(|_| module.function(PROCEDURE)).collect();
    module.compute_shader(|mut leaf| {
        let caller = |&callee| {
            let mut body = leaf.clone();
            (0..times).for_each(|_| body.call(callee, &[]));
            body
        };
        let mut bodies: Vec<_> = callees.iter().map(caller).collect();
        write_leaf(&mut leaf);
        bodies.push(leaf);
        bodies
    })
}

/// Reads from each. They hold a struct of two structs of two structs, and so on to this depth.
fn constant_buffers(count: u64, depth: u32) -> Vec<u8> {
    let mut module = Module::new();
    let pointer = module.ty(8, &[I8, 0]);
    let handle = module.structure("dx.types.Handle", &[pointer]);
    let row = module.structure("dx.types.CBufRet.i32", &[I32; 4]);
    let create = module.operation("dx.op.createHandle", handle, &[I32, I8, I32, I32, I1]);
    let load = module.operation("dx.op.cbufferLoadLegacy.i32", row, &[I32, handle, I32]);

    let (zero, name) = (module.number(0), module.text("name"));
    let member = module.list(&[]);
    let (mut annotations, mut ty) = (vec![zero], I32);
    for level in 0..depth {
        ty = module.structure(&format!("level{level}"), &[ty, ty]);
        let value = module.undefined(ty);
        annotations.extend([module.value(ty, value), module.list(&[zero, member, member])]);
    }
    let annotations = module.list(&annotations);
    module.name("dx.typeAnnotations", &[annotations]);

    let ty = module.ty(8, &[ty, 0]);
    let variable = module.undefined(ty);
    let (variable, one, size) = (module.value(ty, variable), module.number(1), module.number(16));
    let ids: Vec<_> = (0..count).map(|id| module.integer(I32, id)).collect();
    let declare = |&id| {
        let id = module.value(I32, id);
        module.list(&[id, variable, name, id, zero, one, size, 0])
    };
    let buffers: Vec<_> = ids.iter().map(declare).collect();
    let buffers = module.list(&buffers);
    let classes = module.list(&[0, 0, buffers, 0]);
    module.name("dx.resources", &[classes]);

    let [creation, loading, class, is_divergent] =
        [(I32, 57), (I32, 59), (I8, 2), (I1, 0)].map(|(ty, value)| module.integer(ty, value));
    shader(module, |main| {
        for &id in &ids {
            let handle = main.call_for_value(create, &[creation, class, id, ids[0], is_divergent]);
            let row = main.call_for_value(load, &[loading, handle, ids[0]]);
            let word = main.extract(row);
            main.store(word);
        }
    })
}

/// Of version 1.0, with one parameter.
fn root_signature(kind: usize, payload: &[usize]) -> Vec<u8> {
    assemble(&[(b"RTS0", &words(&[&[1, 1, 24, 0, 0, 0, kind, 0, 36], payload].concat()))])
}

/// Root signatures that all share their bytes.
fn subobjects(count: usize, size: usize) -> Vec<u8> {
    let strings = words(&[1, 4, 0]);
    let bytes = [words(&[5, size]), vec![0; size]].concat();
    let records =
        words(&[vec![6, 8 + 16 * count, count, 16], [1, 0, 0, size].repeat(count)].concat());
    let header = words(&[0x10, 3, 20, 32, 32 + bytes.len()]);
    assemble(&[(b"RDAT", &[header, strings, bytes, records].concat())])
}
