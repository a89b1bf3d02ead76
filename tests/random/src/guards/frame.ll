; What surrounds the programs of text.rs, which fills in the words in capitals.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%Raw = type { i32 }
%Structured = type { <3 x i32> }
%Constants = type { [16 x <4 x i32>] }

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
declare void @dx.op.barrier(i32, i32)
declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare i32 @dx.op.unaryBits.i32(i32, i32)
declare i32 @dx.op.binary.i32(i32, i32, i32)
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
declare i1 @dx.op.isSpecialFloat.f32(i32, float)
declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.binary.f32(i32, float, float)
declare half @dx.op.unary.f16(i32, half)
declare half @dx.op.binary.f16(i32, half, half)
declare i32 @dx.op.legacyF32ToF16(i32, float)
declare float @dx.op.legacyF16ToF32(i32, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!4}
!dx.entryPoints = !{!2ENTRIES}

!0 = !{i32 1, i32 3}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{null, !"", null, !4, !3}
!3 = !{i32 0, i64 8388656}
!4 = !{!5, !6, !7, null}
!5 = !{!8, !9}
!6 = !{!10, !11}
!7 = !{!12}
!8 = !{i32 0, %Raw* undef, !"raw", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!9 = !{i32 1, %Structured* undef, !"structured", i32 0, i32 1, i32 1, i32 12, i32 0, !13}
!10 = !{i32 0, %Raw* undef, !"rows", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!11 = !{i32 1, %Raw* undef, !"scratch", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!12 = !{i32 0, %Constants* undef, !"constants", i32 0, i32 0, i32 1, i32 256, null}
!13 = !{i32 1, i32 12}

PROGRAMS
