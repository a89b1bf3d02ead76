//! Reflection, against what the HLSL says.

use ash::vk::{self, DescriptorType, ShaderStageFlags};
use ferry_ext::{DxilRegisterClass, DxilSlot, DxilSourceType, DxilSubobjectType as Type};
use ferry_layer_tests::bindings::text;
use ferry_layer_tests::create::Create;
use ferry_layer_tests::mock::{Device, expect_message};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

#[test]
fn a_library_lists_its_exports_and_subobjects() {
    isolated(|| unsafe {
        let device = Device::plain();
        let module = device.ferry().reflect_module(device.compute_stage(RAYS).module).unwrap();
        let mut exports: Vec<_> =
            module.entry_points().iter().map(|it| (text(it.p_name), it.stage)).collect();
        exports.sort();
        let (raygen, hit) = (ShaderStageFlags::RAYGEN_KHR, ShaderStageFlags::CLOSEST_HIT_KHR);
        assert_eq!(exports, [("Alone", raygen), ("Caller", raygen), ("Hit", hit)]);

        let find = |name, kind| {
            let found = module.subobjects().iter().find(|it| text(it.p_name) == name).unwrap();
            assert_eq!(found.subobject_type, kind);
            found
        };
        assert_eq!(module.subobject_count, 8);
        let group = find("Group", Type::HIT_GROUP);
        let shaders =
            [group.p_any_hit, group.p_closest_hit, group.p_intersection].map(|it| text(it));
        assert_eq!((group.procedural, shaders), (vk::FALSE, ["null", "Hit", "null"]));
        let association = find("HitsGetTheirs", Type::ASSOCIATION);
        let &[export] = association.exports() else { panic!() };
        assert_eq!([text(association.p_associated_subobject), text(export)], ["ForHits", "Group"]);
        let (sizes, depth) =
            (find("Sizes", Type::SHADER_CONFIG), find("Depth", Type::PIPELINE_CONFIG));
        assert_eq!([sizes.max_payload_size, sizes.max_attribute_size], [4, 8]);
        assert_eq!([depth.max_recursion_depth, depth.flags], [2, 0x200]);
        assert_eq!(find("Config", Type::STATE_OBJECT_CONFIG).flags, 1);
        for (name, kind, record_size) in
            [("Global", Type::GLOBAL_ROOT_SIGNATURE, 0), ("Usual", Type::LOCAL_ROOT_SIGNATURE, 4)]
        {
            let it = find(name, kind);
            let signature =
                device.signature(std::slice::from_raw_parts(it.p_code.cast(), it.code_size));
            assert_eq!(device.properties(signature).shader_record_size, record_size);
        }
    });
}

#[test]
fn resources_are_placed_as_the_layout_has_them() {
    isolated(|| unsafe {
        let device = Device::with_heaps();
        let (ferry, stage) = (device.ferry(), device.compute_stage(ROOTED));
        let [plain, rooted] = [Default::default(), device.layout(ROOTED)]
            .map(|layout| ferry.reflect_shader(&stage, layout).unwrap());
        let find = |shader: &ferry_ext::DxilShaderReflection, name| {
            *shader.resources().iter().find(|it| text(it.p_name) == name).unwrap()
        };
        let place = |binding: *const ferry_ext::DxilDescriptorBinding| {
            binding.as_ref().map(|it| (it.slot.set, it.slot.binding, it.descriptor_type))
        };
        let storage = DescriptorType::STORAGE_BUFFER;
        let results = find(&plain, "results");
        assert_eq!(
            (results.register_class, results.kind, results.size),
            (DxilRegisterClass::UAV, 12, 4)
        );
        assert_eq!(
            [results.p_descriptor, results.p_counter].map(place),
            [Some((0, 2000, storage)), Some((0, 4000, storage))]
        );
        assert_eq!((plain.push_constant_size, plain.resource_count), (0, 7));
        assert_eq!(plain.resources().last().unwrap().register_count, 0, "the heap comes last");

        let image = find(&rooted, "image");
        assert_eq!(
            (image.source.source_type, image.source.data.offset, image.source.table_offset),
            (DxilSourceType::TABLE, 16, 2)
        );
        assert_eq!(place(image.p_descriptor), Some((1, 5001, DescriptorType::SAMPLED_IMAGE)));
        assert_eq!(find(&rooted, "border").source.slot, DxilSlot { set: 0, binding: 0 });
        assert_eq!(rooted.push_constant_offset + rooted.push_constant_size, 20);
        assert!(rooted.descriptors().iter().any(|it| it.descriptor_count == ferry_ext::UNBOUNDED));

        let buffer = find(&rooted, "ByAddress");
        assert_eq!(
            (buffer.first_register, buffer.source.source_type, place(buffer.p_descriptor)),
            (1, DxilSourceType::ADDRESS, None)
        );
        let [matrices, scalar] = buffer.fields() else { panic!() };
        assert_eq!((text(matrices.p_scalar_type), matrices.dimensions()), ("float", &[2][..]));
        assert_eq!([matrices.rows, matrices.columns, matrices.row_major], [2, 3, 1]);
        assert_eq!((text(scalar.p_name), scalar.offset), ("addressed", 60));
    });
}

#[test]
fn groups_waves_signatures_and_features_that_the_device_lacks() {
    isolated(|| unsafe {
        let device = Device::plain();
        let ferry = device.ferry();
        let reflect = |blob| ferry.reflect_shader(&device.compute_stage(blob), Default::default());
        let mesh = reflect(MESH).unwrap();
        assert_eq!(
            (mesh.entry_point.stage, mesh.thread_group_size),
            (ShaderStageFlags::MESH_EXT, [3, 1, 1])
        );
        assert!(mesh.features().iter().any(|&name| text(name) == "meshShader"));
        let outputs = mesh
            .outputs()
            .iter()
            .map(|it| (text(it.p_semantic_name), it.columns, it.locations().len()));
        assert_eq!(
            outputs.collect::<Vec<_>>(),
            [("SV_Position", 4, 0), ("DECOY", 4, 1), ("COLOR", 4, 1)]
        );
        let wave = reflect(WAVE_SIZE).unwrap();
        assert_eq!([wave.min_wave_size, wave.max_wave_size, wave.required_subgroup_size], [16; 3]);

        assert_eq!(reflect(SQUARES_SPIRV).err(), Some(vk::Result::ERROR_UNKNOWN));
        expect_message(&["only DXIL"]);
        assert!(reflect(RAYS).is_err());
        expect_message(&["no entry point is named \"main\""]);
    });
}
