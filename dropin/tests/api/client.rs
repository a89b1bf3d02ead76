//! The API in the terms of a test.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::process::Command;

pub use dxil_spirv_c_shared::abi::{self, CbvVulkanBinding, D3dBinding, VulkanBinding};
use dxil_spirv_c_shared::abi::{CompiledSpirv, SrvVulkanBinding, UavD3dBinding, UavVulkanBinding};
use dxil_spirv_c_shared::blob::{Blob, dxil_spv_parse_dxil_blob};
use dxil_spirv_c_shared::converter::{self, dxil_spv_converter_run, dxil_spv_create_converter};
use dxil_spirv_c_shared::options::dxil_spv_converter_add_option;
use dxil_spirv_c_shared::remap::*;
use dxil_spirv_c_shared::results::dxil_spv_converter_get_compiled_spirv;

/// `arguments` start with the profile, as in `"cs_6_6 -enable-16bit-types"`.
pub fn dxil(arguments: &str, source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shader.hlsl"), source).unwrap();
    let words = ["-T"].into_iter().chain(arguments.split(' ')).chain(["shader.hlsl"]);
    let arguments: Vec<_> = words.map(String::from).collect();
    let compiled = ferry_harness::dxc::compile(folder.path(), &arguments).unwrap();
    compiled.unwrap_or_else(|refusal| panic!("{refusal:?}"))
}

thread_local! {
    static LOG: RefCell<String> = RefCell::default();
}

/// What this thread has logged since the last call. From now on it logs here.
pub fn take_log() -> String {
    unsafe extern "C" fn keep(_: *mut c_void, _level: u32, line: *const c_char) {
        LOG.with_borrow_mut(|log| *log += &unsafe { CStr::from_ptr(line) }.to_string_lossy());
    }
    unsafe {
        dxil_spirv_c_shared::log::dxil_spv_set_thread_log_callback(Some(keep), std::ptr::null_mut())
    };
    LOG.take()
}

pub fn parse(bytes: &[u8]) -> &'static Blob {
    let mut blob = None;
    take_log();
    let status =
        unsafe { dxil_spv_parse_dxil_blob(bytes.as_ptr().cast(), bytes.len(), (&mut blob).into()) };
    assert_eq!(status, abi::SUCCESS, "{}", take_log());
    Box::leak(blob.unwrap())
}

/// What a remapper is asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// The letter of the register.
    pub class: char,
    pub d3d: D3dBinding,
    pub has_counter: bool,
}

/// What it says. With `constants`, a constant buffer is at that word of the root constants.
#[derive(Clone, Copy, Default)]
pub struct Answer {
    pub binding: VulkanBinding,
    pub counter: VulkanBinding,
    pub offsets: VulkanBinding,
    pub constants: Option<u32>,
}

impl From<VulkanBinding> for Answer {
    fn from(binding: VulkanBinding) -> Self {
        Self { binding, ..Self::default() }
    }
}

pub fn bound(set: u32, binding: u32, descriptor_type: u32) -> VulkanBinding {
    VulkanBinding { set, binding, descriptor_type, ..Default::default() }
}

type Remap = Box<dyn FnMut(Question) -> Option<Answer>>;

pub struct Converter {
    raw: Box<converter::Converter<'static>>,
}

/// A module that Khronos' validator accepts.
pub struct Spirv {
    pub words: Vec<u32>,
    pub text: String,
}

impl Converter {
    pub fn new(bytes: &[u8]) -> Self {
        let mut raw = None;
        assert_eq!(dxil_spv_create_converter(Some(parse(bytes)), (&mut raw).into()), abi::SUCCESS);
        Self { raw: raw.unwrap() }
    }

    /// The handle, for any other function.
    pub fn raw(&mut self) -> Option<&mut converter::Converter<'static>> {
        Some(&mut self.raw)
    }

    /// `words` are the option's members. Up to four booleans are the bytes of one word.
    pub fn try_option(&mut self, number: u32, words: &[u32]) -> abi::Status {
        #[repr(C, align(8))]
        struct Option([u32; 16]);
        let mut option = Option([0; 16]);
        option.0[0] = number;
        option.0[1..][..words.len()].copy_from_slice(words);
        unsafe { dxil_spv_converter_add_option(self.raw(), option.0.as_ptr()) }
    }

    #[track_caller]
    pub fn option(mut self, number: u32, words: &[u32]) -> Self {
        assert_eq!(self.try_option(number, words), abi::SUCCESS, "{}", take_log());
        self
    }

    /// Root arguments of this many addresses and words.
    pub fn root(mut self, addresses: u32, words: u32) -> Self {
        dxil_spv_converter_set_root_descriptor_count(self.raw(), addresses);
        dxil_spv_converter_set_root_constant_word_count(self.raw(), words);
        self
    }

    /// One function for the four remappers of resources.
    pub fn remap(mut self, remap: impl FnMut(Question) -> Option<Answer> + 'static) -> Self {
        unsafe fn ask<V>(
            user: *mut c_void,
            question: Question,
            out: *mut V,
            form: fn(Answer) -> V,
        ) -> u8 {
            let answer = unsafe { (*user.cast::<Remap>())(question) };
            answer.map(|it| unsafe { out.write(form(it)) }).is_some().into()
        }
        unsafe fn plain(class: char, d3d: *const D3dBinding) -> Question {
            Question { class, d3d: unsafe { *d3d }, has_counter: false }
        }
        unsafe extern "C" fn srv(
            user: *mut c_void,
            d3d: *const D3dBinding,
            out: *mut SrvVulkanBinding,
        ) -> u8 {
            let form = |it: Answer| SrvVulkanBinding {
                buffer_binding: it.binding,
                offset_binding: it.offsets,
            };
            unsafe { ask(user, plain('t', d3d), out, form) }
        }
        unsafe extern "C" fn uav(
            user: *mut c_void,
            d3d: *const UavD3dBinding,
            out: *mut UavVulkanBinding,
        ) -> u8 {
            let UavD3dBinding { d3d_binding: d3d, has_counter } = unsafe { *d3d };
            let form = |it: Answer| UavVulkanBinding {
                buffer_binding: it.binding,
                counter_binding: it.counter,
                offset_binding: it.offsets,
            };
            unsafe {
                ask(user, Question { class: 'u', d3d, has_counter: has_counter != 0 }, out, form)
            }
        }
        unsafe extern "C" fn cbv(
            user: *mut c_void,
            d3d: *const D3dBinding,
            out: *mut CbvVulkanBinding,
        ) -> u8 {
            let form = |it: Answer| CbvVulkanBinding {
                uniform_binding: it.constants.map_or(it.binding, |word| bound(word, 0, 0)),
                push_constant: it.constants.is_some().into(),
            };
            unsafe { ask(user, plain('b', d3d), out, form) }
        }
        unsafe extern "C" fn sampler(
            user: *mut c_void,
            d3d: *const D3dBinding,
            out: *mut VulkanBinding,
        ) -> u8 {
            unsafe { ask(user, plain('s', d3d), out, |it| it.binding) }
        }
        let user = Box::into_raw(Box::new(Box::new(remap) as Remap)).cast();
        unsafe {
            dxil_spv_converter_set_srv_remapper(self.raw(), Some(srv), user);
            dxil_spv_converter_set_uav_remapper(self.raw(), Some(uav), user);
            dxil_spv_converter_set_cbv_remapper(self.raw(), Some(cbv), user);
            dxil_spv_converter_set_sampler_remapper(self.raw(), Some(sampler), user);
        }
        self
    }

    /// The error is what was logged.
    pub fn try_run(&mut self) -> Result<Spirv, String> {
        if dxil_spv_converter_run(self.raw()) != abi::SUCCESS {
            return Err(take_log());
        }
        let mut code = CompiledSpirv::default();
        assert_eq!(
            dxil_spv_converter_get_compiled_spirv(Some(&self.raw), (&mut code).into()),
            abi::SUCCESS
        );
        let words =
            unsafe { std::slice::from_raw_parts(code.data.cast::<u32>(), code.size / 4) }.to_vec();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())
            .unwrap();
        let tool = |name: &str, flags: &[&str]| {
            Command::new(name).args(flags).arg(file.path()).output().unwrap()
        };
        let text = String::from_utf8(tool("spirv-dis", &[]).stdout).unwrap();
        let verdict = tool("spirv-val", &["--target-env", "vulkan1.3", "--scalar-block-layout"]);
        assert!(verdict.status.success(), "{}{text}", String::from_utf8_lossy(&verdict.stderr));
        Ok(Spirv { words, text })
    }

    #[track_caller]
    pub fn run(&mut self) -> Spirv {
        self.try_run().unwrap_or_else(|log| panic!("{log}"))
    }

    #[track_caller]
    pub fn fails_with(&mut self, words: &str) {
        let log = self.try_run().err().expect("the run succeeds");
        assert!(log.contains(words) && log.ends_with('\n'), "{log}");
    }
}

impl Spirv {
    #[track_caller]
    pub fn has(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "no {words:?} in\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn lacks(&self, words: &str) -> &Self {
        assert!(!self.text.contains(words), "{words:?} in\n{}", self.text);
        self
    }
}
