//! Each is refused with a message, on a device whose form would have let it pass too.

use super::*;

#[test]
fn mistakes_with_heaps_get_a_message() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        run(Flags::empty(), Default::default(), |program| unsafe {
            for (kind, count, text) in [
                (
                    RESOURCES,
                    HEAP_SIZE + 1,
                    "raise VkDeviceDxilHeapCreateInfoFERRY::resourceDescriptorCount",
                ),
                (SAMPLERS, 0, "1 or more"),
                (DescriptorHeapType::from_raw(2), 1, "2 is not a type"),
            ] {
                assert_eq!(
                    program.try_heap(kind, count, VISIBLE),
                    Err(vk::Result::ERROR_INITIALIZATION_FAILED)
                );
                program.expect_message(text);
            }
            let [cpu, visible] = [CPU_ONLY, VISIBLE].map(|it| program.heap(RESOURCES, 4, it));
            let samplers = program.heap(SAMPLERS, 4, CPU_ONLY);
            let raw = view(Type::STORAGE_BUFFER).buffer(program.buffer(&[0; 128]).raw).range(16);
            let constants = raw.descriptor_type(Type::UNIFORM_BUFFER);
            for (heap, index, view, text) in [
                (DescriptorHeap::from_raw(99), 0, raw, "0x63 is not a descriptor heap"),
                (cpu, 4, raw, "from index 4 do not fit in a heap of 4"),
                (samplers, 0, raw, "this type of heap cannot hold"),
                (samplers, 0, view(Type::SAMPLER), "its sampler is null"),
                (cpu, 0, view(Type::COMBINED_IMAGE_SAMPLER), "has no view"),
                (
                    cpu,
                    2,
                    raw.offset(2),
                    "the view for index 2: its offset, 2, is not a multiple of 4",
                ),
                (cpu, 0, raw.range(vk::WHOLE_SIZE), "VK_WHOLE_SIZE"),
                (cpu, 0, raw.counter_buffer(raw.buffer).counter_offset(16), "counterOffset, 16"),
                (cpu, 0, constants.offset(16), "not a multiple of 256"),
                (cpu, 0, constants.range(65537), "not from 1 to 65536"),
            ] {
                assert_eq!(
                    program.d3d.write_descriptors(heap, index, &[view]),
                    Err(vk::Result::ERROR_UNKNOWN)
                );
                program.expect_message(text);
            }
            for (dst_heap, src_heap, src_index, text) in [
                (cpu, visible, 0, "pCopies[0]: srcHeap is shader-visible"),
                (samplers, cpu, 0, "one heap holds samplers"),
                (cpu, cpu, 1, "overlap"),
                (visible, cpu, 3, "do not fit"),
            ] {
                let copy = DescriptorCopy {
                    dst_heap,
                    src_heap,
                    dst_index: 0,
                    src_index,
                    descriptor_count: 2,
                };
                assert_eq!(program.d3d.copy_descriptors(&[copy]), Err(vk::Result::ERROR_UNKNOWN));
                program.expect_message(text);
            }
        });
        run_on(&[], Default::default(), |program| unsafe {
            assert!(program.try_heap(RESOURCES, 1, CPU_ONLY).is_err());
            program
                .expect_message("needs bufferDeviceAddress, and a VkDeviceDxilHeapCreateInfoFERRY");
            program
                .device
                .submit(|it| program.d3d.cmd_set_root_table(it, Point::COMPUTE, 0, 0))
                .unwrap();
            program.expect_message("vkCmdSetRootTableFERRY: the device needs");
        });
    });
}

#[test]
fn a_mistake_in_a_recording_gets_a_message_and_fails_that_recording_alone() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        run(
            Flags::empty(),
            DeviceDxilLimits::default().max_push_constants_size(12),
            |program| unsafe {
                let (Program { device, d3d }, point) = (program, Point::COMPUTE);
                let (signature, cpu) =
                    (program.log_signature().0, program.heap(RESOURCES, 1, CPU_ONLY));
                let info = vk::CommandPoolCreateInfo::default()
                    .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
                let pool = device.own(
                    device.create_command_pool(&info, None).unwrap(),
                    ash::Device::destroy_command_pool,
                );
                let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
                let commands =
                    device.allocate_command_buffers(&info.command_buffer_count(1)).unwrap()[0];
                let record = |work: &dyn Fn()| {
                    device.begin_command_buffer(commands, &Default::default()).unwrap();
                    d3d.cmd_set_root_signature(commands, point, signature);
                    work();
                    device.end_command_buffer(commands)
                };
                record(&|| d3d.cmd_set_root_signature(commands, Point::GRAPHICS, signature))
                    .unwrap();
                let mistakes: [(&dyn Fn(), _); 6] = [
                    (
                        &|| d3d.cmd_set_root_address(commands, Point::GRAPHICS, 0, 0),
                        "has no root signature",
                    ),
                    (
                        &|| d3d.cmd_set_root_table(commands, point, 0, 0),
                        "is a root descriptor, not a descriptor table",
                    ),
                    (
                        &|| d3d.cmd_set_root_address(commands, point, 2, 0),
                        "vkCmdSetRootAddressFERRY: there is no root parameter 2",
                    ),
                    (
                        &|| d3d.cmd_set_root_constants(commands, point, 1, &[0; 2], 1),
                        "has 2 constants, and these end at 3",
                    ),
                    (
                        &|| {
                            d3d.cmd_set_root_signature(commands, point, RootSignature::from_raw(99))
                        },
                        "0x63 is not a root signature",
                    ),
                    (
                        &|| d3d.cmd_set_descriptor_heaps(commands, cpu, Default::default()),
                        "resourceHeap is not shader-visible",
                    ),
                ];
                for (mistake, text) in mistakes {
                    assert_eq!(record(mistake), Err(vk::Result::ERROR_UNKNOWN));
                    program.expect_message(text);
                    record(&|| ()).unwrap();
                }
                // Validation reports the spill buffers if they outlive the device.
                device.free_command_buffers(pool, &[commands]);
            },
        );
    });
}
