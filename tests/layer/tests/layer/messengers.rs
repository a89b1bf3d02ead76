//! Messages from every command that sends any, through real loaders, with a messenger attached.

use std::ffi::{CStr, c_char, c_void};
use std::fs;

use ash::ext::{debug_report, debug_utils, shader_object};
use ash::prelude::VkResult;
use ash::vk::{self, Handle, ShaderStageFlags as Stages};
use ferry_ext::{DeviceDxilCreateFlags, DeviceDxilCreateInfo, DeviceDxilHeapCreateInfo};
use ferry_ext::{DxilPrefetchInfo, RootSignature, RootSignatureCreateInfo};
use ferry_layer_tests::create::*;
use ferry_layer_tests::mock::{expect_message, messenger_info, seen, take_messages};
use ferry_layer_tests::process::*;
use ferry_layer_tests::shaders::*;

const VALIDATION: &CStr = c"VK_LAYER_KHRONOS_validation";

struct Program {
    entry: ash::Entry,
    instance: ash::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
}

impl Program {
    /// The layers run in the order given.
    fn new(entry: &ash::Entry, layers: &[&CStr]) -> Self {
        // A command that never returns ends the process, and fails the test.
        unsafe { libc::alarm(120) };
        ferry_harness::gpu::write_manifests(&layer(), &scratch()).unwrap();
        fs::remove_dir_all(scratch().join("vulkan/implicit_layer.d")).unwrap();
        set_variable("XDG_CONFIG_HOME", scratch());
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers: Vec<_> = layers.iter().map(|name| name.as_ptr()).collect();
        let extensions = [debug_utils::NAME.as_ptr(), debug_report::NAME.as_ptr()];
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        let instance = unsafe { entry.create_instance(&info, None) }.unwrap();
        let utils = debug_utils::Instance::new(entry, &instance);
        let messenger = unsafe { utils.create_debug_utils_messenger(&messenger_info(), None) };
        Self { entry: entry.clone(), instance, messenger: messenger.unwrap() }
    }

    fn device(&self, info: vk::DeviceCreateInfo, more: &[&CStr]) -> VkResult<ash::Device> {
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let names: Vec<_> = more.iter().chain(&[ferry_ext::NAME]).map(|it| it.as_ptr()).collect();
        let info = info.queue_create_infos(&queues).enabled_extension_names(&names);
        unsafe {
            let physical = self.instance.enumerate_physical_devices()?[0];
            self.instance.create_device(physical, &info, None)
        }
    }

    fn ask_for_huge_heaps(&self) {
        let mut heaps = DeviceDxilHeapCreateInfo::default().resource_descriptor_count(u32::MAX);
        let made = self.device(vk::DeviceCreateInfo::default().push_next(&mut heaps), &[]);
        assert_eq!(made.err(), Some(vk::Result::ERROR_INITIALIZATION_FAILED));
    }
}

fn hear_device_creation(entry: &ash::Entry) {
    let (program, info) = (Program::new(entry, &[ferry_ext::LAYER_NAME]), Default::default);
    let warns = |program: &Program, info, part| {
        let device = program.device(info, &[]).unwrap();
        expect_message(&["Ferry-warning", part]);
        unsafe { device.destroy_device(None) };
    };
    program.ask_for_huge_heaps();
    expect_message(&["Ferry-error", "make them smaller"]);

    let with = |features| vk::DeviceCreateInfo::push_next(info(), keep(features));
    let features = vk::PhysicalDeviceVulkan12Features::default();
    warns(&program, with(features).push_next(keep(Future::default())), "does not know");
    let off = DeviceDxilCreateInfo::default().flags(DeviceDxilCreateFlags::NO_AUTOMATIC_FEATURES);
    let model = with(features.vulkan_memory_model(true)).push_next(keep(off));
    warns(&program, model, "vulkanMemoryModelDeviceScope");
    warns(&Program::new(entry, &[VALIDATION, ferry_ext::LAYER_NAME]), info(), "above Ferry");
}

fn hear_commands(entry: &ash::Entry) {
    let program = Program::new(entry, &[ferry_ext::LAYER_NAME]);
    let mut objects = vk::PhysicalDeviceShaderObjectFeaturesEXT::default().shader_object(true);
    let info = vk::DeviceCreateInfo::default().push_next(&mut objects);
    let device = program.device(info, &[shader_object::NAME]).unwrap();
    let ferry = ferry_ext::Device::new(&program.instance, &device).unwrap();
    let objects = shader_object::Device::new(&program.instance, &device);
    let (garbage, spirv) = ([0x80; 8], device.compute_stage(SQUARES_SPIRV));
    let swapped = device.vertex_and_pixel(PIXEL, VERTEX);
    let create_object = |stage, blob| _ = shader_objects(&objects, &[shader_object(stage, blob)]);
    let signature = RootSignatureCreateInfo::default().code(HEAP_ONLY);
    let commands: [(&dyn Fn(), _); 12] = unsafe {
        [
            (&|| _ = device.try_module(&code(&garbage)), "not DXIL"),
            (&|| _ = device.computes(&[device.named_compute(PIXEL, c"main")]), "COMPUTE"),
            (&|| _ = device.graphics(&[Graphics::default().info(&swapped)]), "VERTEX"),
            (&|| create_object(Stages::COMPUTE, PIXEL), "COMPUTE"),
            (&|| create_object(Stages::FRAGMENT, PIXEL), "Ferry-warning: out-of-bounds"),
            (&|| _ = ferry.prefetch_shaders(&[DxilPrefetchInfo::default().code(&garbage)]), "DXIL"),
            (&|| _ = ferry.add_pack(c"absent.pack"), "absent.pack"),
            (&|| _ = ferry.heap_properties(), "has no heaps"),
            (&|| _ = ferry.create_root_signature(&signature, None), "root signature"),
            (&|| _ = ferry.root_signature_properties(RootSignature::from_raw(9)), "0x9 is not"),
            (&|| _ = ferry.reflect_module(spirv.module), "only DXIL"),
            (&|| _ = ferry.reflect_shader(&spirv, Default::default()), "only DXIL"),
        ]
    };
    for (command, part) in commands {
        command();
        expect_message(&[part]);
    }
}

/// A message has the real entry point, and the handles and latest names of its objects.
fn hear_names(entry: &ash::Entry) {
    let program = Program::new(entry, &[ferry_ext::LAYER_NAME]);
    let device = program.device(Default::default(), &[]).unwrap();
    let utils = debug_utils::Device::new(&program.instance, &device);
    let name = |info: vk::DebugUtilsObjectNameInfoEXT, text| {
        unsafe { utils.set_debug_utils_object_name(&info.object_name(text)) }.unwrap();
    };
    let stage = device.compute_stage(SQUARES);
    let layout = unsafe { device.create_pipeline_layout(&Default::default(), None) }.unwrap();
    let named = vk::DebugUtilsObjectNameInfoEXT::default();
    name(named.object_handle(layout), c"empty");
    name(named.object_handle(stage.module), c"old");
    name(named.object_handle(stage.module), c"squaring");
    device.computes(&[compute(stage).layout(layout)]);
    expect_message(&[
        &format!("shader {} \"Squares\" (named \"squaring\"): ", hash(SQUARES)),
        &format!("[SHADER_MODULE {:#x} Some(\"squaring\")]", stage.module.as_raw()),
        &format!("[PIPELINE_LAYOUT {:#x} Some(\"empty\")]", layout.as_raw()),
    ]);
    name(named.object_handle(stage.module), c"");
    device.computes(&[compute(stage).layout(layout)]);
    expect_message(&["\"Squares\": ", "None]"]);
}

#[test]
fn the_current_loader_delivers_every_message() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let entry = unsafe { ash::Entry::load() }.unwrap();
        hear_device_creation(&entry);
        hear_commands(&entry);
        hear_names(&entry);
    });
}

#[test]
fn the_distributions_loader_delivers_every_message() {
    let Some(loader) = pinned_tools().and_then(|_| distribution_loader()) else { return };
    isolated(|| {
        let entry = unsafe { ash::Entry::load_from(loader) }.unwrap();
        hear_device_creation(&entry);
        hear_commands(&entry);
        hear_names(&entry);
    });
}

#[test]
#[allow(deprecated)]
fn a_callback_gets_what_it_asked_for_until_it_is_destroyed() {
    unsafe extern "system" fn report(
        _: vk::DebugReportFlagsEXT,
        _: vk::DebugReportObjectTypeEXT,
        _: u64,
        _: usize,
        _: i32,
        prefix: *const c_char,
        _: *const c_char,
        _: *mut c_void,
    ) -> vk::Bool32 {
        seen().messages.push(format!("report {:?}", unsafe { CStr::from_ptr(prefix) }));
        vk::FALSE
    }
    let Some(_) = pinned_tools() else { return };
    isolated(|| unsafe {
        let program = Program::new(&ash::Entry::load().unwrap(), &[ferry_ext::LAYER_NAME]);
        let utils = debug_utils::Instance::new(&program.entry, &program.instance);
        utils.destroy_debug_utils_messenger(program.messenger, None);
        for other in [
            messenger_info().message_severity(vk::DebugUtilsMessageSeverityFlagsEXT::WARNING),
            messenger_info().message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION),
        ] {
            utils.create_debug_utils_messenger(&other, None).unwrap();
        }
        let reports = debug_report::Instance::new(&program.entry, &program.instance);
        let info = vk::DebugReportCallbackCreateInfoEXT::default().pfn_callback(Some(report));
        let info = info.flags(vk::DebugReportFlagsEXT::ERROR);
        let callback = reports.create_debug_report_callback(&info, None).unwrap();
        let from_ferry = || {
            program.ask_for_huge_heaps();
            Vec::from_iter(take_messages().into_iter().filter(|it| it.contains("Ferry")))
        };
        assert_eq!(from_ferry(), ["report \"Ferry-error\""]);
        reports.destroy_debug_report_callback(callback, None);
        assert_eq!(from_ferry(), [""; 0]);
    });
}
