//! Options that give the state of the pipeline around a shader.

options! {
    DUAL_SOURCE_BLENDING = 2, option_dual_source_blending { enabled: bool }
        => |it| it.target.pipeline.dual_source_blending = enabled;
}
