//! Generated from `vk.xml` by `scripts/generate`. Do not edit.

use std::ffi::CStr;

/// The `sType` and size of each structure in a chain that the layer edits, by `sType`.
#[rustfmt::skip]
pub static SIZES: &[(i32, u16)] = &[
    (16, 40), // VkShaderModuleCreateInfo
    (49, 64), // VkPhysicalDeviceVulkan11Features
    (51, 208), // VkPhysicalDeviceVulkan12Features
    (53, 80), // VkPhysicalDeviceVulkan13Features
    (55, 104), // VkPhysicalDeviceVulkan14Features
    (1000028000, 24), // VkPhysicalDeviceTransformFeedbackFeaturesEXT
    (1000044002, 40), // VkPipelineRenderingCreateInfo
    (1000044003, 24), // VkPhysicalDeviceDynamicRenderingFeatures
    (1000044008, 40), // VkAttachmentSampleCountInfoAMD
    (1000044009, 24), // VkMultiviewPerViewAttributesInfoNVX
    (1000050000, 24), // VkPhysicalDeviceCornerSampledImageFeaturesNV
    (1000053001, 32), // VkPhysicalDeviceMultiviewFeatures
    (1000059000, 240), // VkPhysicalDeviceFeatures2
    (1000063000, 24), // VkPhysicalDeviceShaderDrawParametersFeatures
    (1000066000, 24), // VkPhysicalDeviceTextureCompressionASTCHDRFeatures
    (1000067001, 24), // VkPhysicalDeviceASTCDecodeFeaturesEXT
    (1000068000, 32), // VkPipelineRobustnessCreateInfo
    (1000068001, 24), // VkPhysicalDevicePipelineRobustnessFeatures
    (1000070001, 32), // VkDeviceGroupDeviceCreateInfo
    (1000081001, 24), // VkPhysicalDeviceConditionalRenderingFeaturesEXT
    (1000082000, 24), // VkPhysicalDeviceShaderFloat16Int8Features
    (1000083000, 32), // VkPhysicalDevice16BitStorageFeatures
    (1000099001, 40), // VkPipelineDiscardRectangleStateCreateInfoEXT
    (1000102000, 24), // VkPhysicalDeviceDepthClipEnableFeaturesEXT
    (1000108000, 24), // VkPhysicalDeviceImagelessFramebufferFeatures
    (1000110000, 24), // VkPhysicalDeviceRelaxedLineRasterizationFeaturesIMG
    (1000116000, 24), // VkPhysicalDevicePerformanceQueryFeaturesKHR
    (1000120000, 24), // VkPhysicalDeviceVariablePointersFeatures
    (1000128000, 40), // VkDebugUtilsObjectNameInfoEXT
    (1000129005, 24), // VkExternalFormatANDROID
    (1000134000, 24), // VkPhysicalDeviceShaderEnqueueFeaturesAMDX
    (1000134004, 32), // VkPipelineShaderStageNodeCreateInfoAMDX
    (1000135006, 32), // VkShaderDescriptorSetAndBindingMappingInfoEXT
    (1000135009, 24), // VkPhysicalDeviceDescriptorHeapFeaturesEXT
    (1000138000, 24), // VkPhysicalDeviceInlineUniformBlockFeatures
    (1000141000, 32), // VkPhysicalDeviceShaderBfloat16FeaturesKHR
    (1000145001, 24), // VkPhysicalDeviceProtectedMemoryFeatures
    (1000148000, 24), // VkPhysicalDeviceBlendOperationAdvancedFeaturesEXT
    (1000150013, 40), // VkPhysicalDeviceAccelerationStructureFeaturesKHR
    (1000154000, 24), // VkPhysicalDeviceShaderSMBuiltinsFeaturesNV
    (1000156004, 24), // VkPhysicalDeviceSamplerYcbcrConversionFeatures
    (1000160001, 24), // VkShaderModuleValidationCacheCreateInfoEXT
    (1000161001, 96), // VkPhysicalDeviceDescriptorIndexingFeatures
    (1000163000, 80), // VkPhysicalDevicePortabilitySubsetFeaturesKHR
    (1000164001, 24), // VkPhysicalDeviceShadingRateImageFeaturesNV
    (1000166000, 24), // VkPhysicalDeviceRepresentativeFragmentTestFeaturesNV
    (1000166001, 24), // VkPipelineRepresentativeFragmentTestStateCreateInfoNV
    (1000175000, 24), // VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures
    (1000177000, 32), // VkPhysicalDevice8BitStorageFeatures
    (1000180000, 24), // VkPhysicalDeviceShaderAtomicInt64Features
    (1000181000, 24), // VkPhysicalDeviceShaderClockFeaturesKHR
    (1000183000, 24), // VkPipelineCompilerControlCreateInfoAMD
    (1000189000, 24), // VkDeviceMemoryOverallocationCreateInfoAMD
    (1000190002, 24), // VkPhysicalDeviceVertexAttributeDivisorFeatures
    (1000192000, 40), // VkPipelineCreationFeedbackCreateInfo
    (1000201000, 24), // VkPhysicalDeviceComputeShaderDerivativesFeaturesKHR
    (1000202000, 24), // VkPhysicalDeviceMeshShaderFeaturesNV
    (1000203000, 24), // VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR
    (1000204000, 24), // VkPhysicalDeviceShaderImageFootprintFeaturesNV
    (1000205002, 24), // VkPhysicalDeviceExclusiveScissorFeaturesNV
    (1000207000, 24), // VkPhysicalDeviceTimelineSemaphoreFeatures
    (1000208000, 32), // VkPhysicalDevicePresentTimingFeaturesEXT
    (1000209000, 24), // VkPhysicalDeviceShaderIntegerFunctions2FeaturesINTEL
    (1000211000, 32), // VkPhysicalDeviceVulkanMemoryModelFeatures
    (1000215000, 24), // VkPhysicalDeviceShaderTerminateInvocationFeatures
    (1000218000, 32), // VkPhysicalDeviceFragmentDensityMapFeaturesEXT
    (1000221000, 24), // VkPhysicalDeviceScalarBlockLayoutFeatures
    (1000225001, 24), // VkPipelineShaderStageRequiredSubgroupSizeCreateInfo
    (1000225002, 24), // VkPhysicalDeviceSubgroupSizeControlFeatures
    (1000226001, 32), // VkPipelineFragmentShadingRateStateCreateInfoKHR
    (1000226003, 32), // VkPhysicalDeviceFragmentShadingRateFeaturesKHR
    (1000229000, 24), // VkPhysicalDeviceCoherentMemoryFeaturesAMD
    (1000232000, 24), // VkPhysicalDeviceDynamicRenderingLocalReadFeatures
    (1000232001, 32), // VkRenderingAttachmentLocationInfo
    (1000232002, 48), // VkRenderingInputAttachmentIndexInfo
    (1000234000, 24), // VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT
    (1000235000, 24), // VkPhysicalDeviceShaderQuadControlFeaturesKHR
    (1000238000, 24), // VkPhysicalDeviceMemoryPriorityFeaturesEXT
    (1000240000, 24), // VkPhysicalDeviceDedicatedAllocationImageAliasingFeaturesNV
    (1000241000, 24), // VkPhysicalDeviceSeparateDepthStencilLayoutsFeatures
    (1000244000, 32), // VkPhysicalDeviceBufferDeviceAddressFeaturesEXT
    (1000247000, 48), // VkValidationFeaturesEXT
    (1000248000, 24), // VkPhysicalDevicePresentWaitFeaturesKHR
    (1000249000, 24), // VkPhysicalDeviceCooperativeMatrixFeaturesNV
    (1000250000, 24), // VkPhysicalDeviceCoverageReductionModeFeaturesNV
    (1000251000, 32), // VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT
    (1000252000, 24), // VkPhysicalDeviceYcbcrImageArraysFeaturesEXT
    (1000253000, 24), // VkPhysicalDeviceUniformBufferStandardLayoutFeatures
    (1000254000, 24), // VkPhysicalDeviceProvokingVertexFeaturesEXT
    (1000257000, 32), // VkPhysicalDeviceBufferDeviceAddressFeatures
    (1000259000, 40), // VkPhysicalDeviceLineRasterizationFeatures
    (1000260000, 64), // VkPhysicalDeviceShaderAtomicFloatFeaturesEXT
    (1000261000, 24), // VkPhysicalDeviceHostQueryResetFeatures
    (1000265000, 24), // VkPhysicalDeviceIndexTypeUint8Features
    (1000267000, 24), // VkPhysicalDeviceExtendedDynamicStateFeaturesEXT
    (1000269000, 24), // VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR
    (1000270000, 24), // VkPhysicalDeviceHostImageCopyFeatures
    (1000272000, 32), // VkPhysicalDeviceMapMemoryPlacedFeaturesEXT
    (1000273000, 64), // VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT
    (1000275000, 24), // VkPhysicalDeviceSwapchainMaintenance1FeaturesKHR
    (1000276000, 24), // VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures
    (1000277002, 48), // VkGraphicsPipelineShaderGroupsCreateInfoNV
    (1000277007, 24), // VkPhysicalDeviceDeviceGeneratedCommandsFeaturesNV
    (1000278000, 24), // VkPhysicalDeviceInheritedViewportScissorFeaturesNV
    (1000280000, 24), // VkPhysicalDeviceShaderIntegerDotProductFeatures
    (1000281000, 24), // VkPhysicalDeviceTexelBufferAlignmentFeaturesEXT
    (1000283000, 32), // VkPhysicalDeviceDepthBiasControlFeaturesEXT
    (1000284000, 24), // VkPhysicalDeviceDeviceMemoryReportFeaturesEXT
    (1000284001, 40), // VkDeviceDeviceMemoryReportCreateInfoEXT
    (1000286000, 32), // VkPhysicalDeviceRobustness2FeaturesKHR
    (1000287002, 24), // VkPhysicalDeviceCustomBorderColorFeaturesEXT
    (1000288000, 24), // VkPhysicalDeviceTextureCompressionASTC3DFeaturesEXT
    (1000290000, 32), // VkPipelineLibraryCreateInfoKHR
    (1000292000, 24), // VkPhysicalDevicePresentBarrierFeaturesNV
    (1000294001, 24), // VkPhysicalDevicePresentIdFeaturesKHR
    (1000295000, 24), // VkPhysicalDevicePrivateDataFeatures
    (1000295001, 24), // VkDevicePrivateDataCreateInfo
    (1000297000, 24), // VkPhysicalDevicePipelineCreationCacheControlFeatures
    (1000300000, 24), // VkPhysicalDeviceDiagnosticsConfigFeaturesNV
    (1000300001, 24), // VkDeviceDiagnosticsConfigCreateInfoNV
    (1000307003, 24), // VkPhysicalDeviceCudaKernelLaunchFeaturesNV
    (1000309000, 72), // VkPhysicalDeviceTileShadingFeaturesQCOM
    (1000314007, 24), // VkPhysicalDeviceSynchronization2Features
    (1000316002, 32), // VkPhysicalDeviceDescriptorBufferFeaturesEXT
    (1000320000, 24), // VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT
    (1000320002, 24), // VkGraphicsPipelineLibraryCreateInfoEXT
    (1000321000, 24), // VkPhysicalDeviceShaderEarlyAndLateFragmentTestsFeaturesAMD
    (1000323000, 24), // VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR
    (1000325000, 24), // VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures
    (1000326001, 32), // VkPhysicalDeviceFragmentShadingRateEnumsFeaturesNV
    (1000326002, 32), // VkPipelineFragmentShadingRateEnumStateCreateInfoNV
    (1000327001, 24), // VkPhysicalDeviceRayTracingMotionBlurFeaturesNV
    (1000328000, 40), // VkPhysicalDeviceMeshShaderFeaturesEXT
    (1000330000, 24), // VkPhysicalDeviceYcbcr2Plane444FormatsFeaturesEXT
    (1000332000, 24), // VkPhysicalDeviceFragmentDensityMap2FeaturesEXT
    (1000335000, 24), // VkPhysicalDeviceImageRobustnessFeatures
    (1000336000, 32), // VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR
    (1000338000, 24), // VkPhysicalDeviceImageCompressionControlFeaturesEXT
    (1000339000, 24), // VkPhysicalDeviceAttachmentFeedbackLoopLayoutFeaturesEXT
    (1000340000, 24), // VkPhysicalDevice4444FormatsFeaturesEXT
    (1000341000, 24), // VkPhysicalDeviceFaultFeaturesEXT
    (1000342000, 32), // VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT
    (1000344000, 24), // VkPhysicalDeviceRGBA10X6FormatsFeaturesEXT
    (1000347000, 40), // VkPhysicalDeviceRayTracingPipelineFeaturesKHR
    (1000348013, 24), // VkPhysicalDeviceRayQueryFeaturesKHR
    (1000351000, 24), // VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT
    (1000352000, 24), // VkPhysicalDeviceVertexInputDynamicStateFeaturesEXT
    (1000354000, 24), // VkPhysicalDeviceAddressBindingReportFeaturesEXT
    (1000355000, 24), // VkPhysicalDeviceDepthClipControlFeaturesEXT
    (1000356000, 24), // VkPhysicalDevicePrimitiveTopologyListRestartFeaturesEXT
    (1000361000, 24), // VkPhysicalDevicePresentModeFifoLatestReadyFeaturesKHR
    (1000369000, 32), // VkSubpassShadingPipelineCreateInfoHUAWEI
    (1000369001, 24), // VkPhysicalDeviceSubpassShadingFeaturesHUAWEI
    (1000370000, 24), // VkPhysicalDeviceInvocationMaskFeaturesHUAWEI
    (1000371001, 24), // VkPhysicalDeviceExternalMemoryRDMAFeaturesNV
    (1000372001, 24), // VkPhysicalDevicePipelinePropertiesFeaturesEXT
    (1000375000, 24), // VkPhysicalDeviceFrameBoundaryFeaturesEXT
    (1000376000, 24), // VkPhysicalDeviceMultisampledRenderToSingleSampledFeaturesEXT
    (1000377000, 32), // VkPhysicalDeviceExtendedDynamicState2FeaturesEXT
    (1000381000, 24), // VkPhysicalDeviceColorWriteEnableFeaturesEXT
    (1000382000, 32), // VkPhysicalDevicePrimitivesGeneratedQueryFeaturesEXT
    (1000386000, 24), // VkPhysicalDeviceRayTracingMaintenance1FeaturesKHR
    (1000387000, 24), // VkPhysicalDeviceShaderUntypedPointersFeaturesKHR
    (1000388000, 24), // VkPhysicalDeviceGlobalPriorityQueryFeatures
    (1000390000, 24), // VkPhysicalDeviceVideoEncodeRgbConversionFeaturesVALVE
    (1000391000, 24), // VkPhysicalDeviceImageViewMinLodFeaturesEXT
    (1000392000, 24), // VkPhysicalDeviceMultiDrawFeaturesEXT
    (1000393000, 24), // VkPhysicalDeviceImage2DViewOf3DFeaturesEXT
    (1000395000, 32), // VkPhysicalDeviceShaderTileImageFeaturesEXT
    (1000396005, 32), // VkPhysicalDeviceOpacityMicromapFeaturesEXT
    (1000397000, 24), // VkPhysicalDeviceDisplacementMicromapFeaturesNV
    (1000404000, 24), // VkPhysicalDeviceClusterCullingShaderFeaturesHUAWEI
    (1000411000, 24), // VkPhysicalDeviceBorderColorSwizzleFeaturesEXT
    (1000412000, 24), // VkPhysicalDevicePageableDeviceLocalMemoryFeaturesEXT
    (1000413000, 24), // VkPhysicalDeviceMaintenance4Features
    (1000416000, 24), // VkPhysicalDeviceShaderSubgroupRotateFeatures
    (1000417000, 24), // VkDeviceQueueShaderCoreControlCreateInfoARM
    (1000417001, 24), // VkPhysicalDeviceSchedulingControlsFeaturesARM
    (1000418000, 24), // VkPhysicalDeviceImageSlicedViewOf3DFeaturesEXT
    (1000420000, 24), // VkPhysicalDeviceDescriptorSetHostMappingFeaturesVALVE
    (1000421000, 24), // VkPhysicalDeviceDepthClampZeroOneFeaturesKHR
    (1000422000, 24), // VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT
    (1000424000, 24), // VkPhysicalDeviceRenderPassStripedFeaturesARM
    (1000425000, 24), // VkPhysicalDeviceFragmentDensityMapOffsetFeaturesEXT
    (1000426000, 24), // VkPhysicalDeviceCopyMemoryIndirectFeaturesNV
    (1000427000, 24), // VkPhysicalDeviceMemoryDecompressionFeaturesEXT
    (1000428000, 32), // VkPhysicalDeviceDeviceGeneratedCommandsComputeFeaturesNV
    (1000428001, 40), // VkComputePipelineIndirectBufferInfoNV
    (1000429008, 24), // VkPhysicalDeviceRayTracingLinearSweptSpheresFeaturesNV
    (1000430000, 24), // VkPhysicalDeviceLinearColorAttachmentFeaturesNV
    (1000434000, 24), // VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
    (1000437000, 24), // VkPhysicalDeviceImageCompressionControlSwapchainFeaturesEXT
    (1000440000, 32), // VkPhysicalDeviceImageProcessingFeaturesQCOM
    (1000451000, 32), // VkPhysicalDeviceNestedCommandBufferFeaturesEXT
    (1000452005, 24), // VkExternalFormatOHOS
    (1000455000, 144), // VkPhysicalDeviceExtendedDynamicState3FeaturesEXT
    (1000458000, 24), // VkPhysicalDeviceSubpassMergeFeedbackFeaturesEXT
    (1000460009, 40), // VkPhysicalDeviceTensorFeaturesARM
    (1000460018, 24), // VkPhysicalDeviceDescriptorBufferTensorFeaturesARM
    (1000462000, 24), // VkPhysicalDeviceShaderModuleIdentifierFeaturesEXT
    (1000462002, 32), // VkPipelineShaderStageModuleIdentifierCreateInfoEXT
    (1000464000, 24), // VkPhysicalDeviceOpticalFlowFeaturesNV
    (1000465000, 24), // VkPhysicalDeviceLegacyDitheringFeaturesEXT
    (1000466000, 24), // VkPhysicalDevicePipelineProtectedAccessFeatures
    (1000468000, 24), // VkPhysicalDeviceExternalFormatResolveFeaturesANDROID
    (1000470000, 24), // VkPhysicalDeviceMaintenance5Features
    (1000470005, 24), // VkPipelineCreateFlags2CreateInfo
    (1000476000, 24), // VkPhysicalDeviceAntiLagFeaturesAMD
    (1000478000, 24), // VkPhysicalDeviceDenseGeometryFormatFeaturesAMDX
    (1000479002, 24), // VkPhysicalDevicePresentId2FeaturesKHR
    (1000480001, 24), // VkPhysicalDevicePresentWait2FeaturesKHR
    (1000481000, 24), // VkPhysicalDeviceRayTracingPositionFetchFeaturesKHR
    (1000482000, 24), // VkPhysicalDeviceShaderObjectFeaturesEXT
    (1000483000, 24), // VkPhysicalDevicePipelineBinaryFeaturesKHR
    (1000483002, 32), // VkPipelineBinaryInfoKHR
    (1000483008, 24), // VkDevicePipelineBinaryInternalCacheControlKHR
    (1000484000, 24), // VkPhysicalDeviceTilePropertiesFeaturesQCOM
    (1000485000, 24), // VkPhysicalDeviceAmigoProfilingFeaturesSEC
    (1000488000, 24), // VkPhysicalDeviceMultiviewPerViewViewportsFeaturesQCOM
    (1000490000, 24), // VkPhysicalDeviceRayTracingInvocationReorderFeaturesNV
    (1000491000, 24), // VkPhysicalDeviceCooperativeVectorFeaturesNV
    (1000492000, 24), // VkPhysicalDeviceExtendedSparseAddressSpaceFeaturesNV
    (1000495000, 24), // VkPhysicalDeviceLegacyVertexAttributesFeaturesEXT
    (1000497000, 24), // VkPhysicalDeviceShaderCoreBuiltinsFeaturesARM
    (1000498000, 24), // VkPhysicalDevicePipelineLibraryGroupHandlesFeaturesEXT
    (1000499000, 24), // VkPhysicalDeviceDynamicRenderingUnusedAttachmentsFeaturesEXT
    (1000504000, 24), // VkPhysicalDeviceInternallySynchronizedQueuesFeaturesKHR
    (1000506000, 24), // VkPhysicalDeviceCooperativeMatrixFeaturesKHR
    (1000507006, 40), // VkPhysicalDeviceDataGraphFeaturesARM
    (1000510000, 24), // VkPhysicalDeviceMultiviewPerViewRenderAreasFeaturesQCOM
    (1000513004, 24), // VkPhysicalDeviceVideoEncodeAV1FeaturesKHR
    (1000514000, 24), // VkPhysicalDeviceVideoDecodeVP9FeaturesKHR
    (1000515000, 24), // VkPhysicalDeviceVideoMaintenance1FeaturesKHR
    (1000516000, 24), // VkPhysicalDevicePerStageDescriptorSetFeaturesNV
    (1000518000, 24), // VkPhysicalDeviceImageProcessing2FeaturesQCOM
    (1000519001, 24), // VkPhysicalDeviceCubicWeightsFeaturesQCOM
    (1000520000, 24), // VkPhysicalDeviceYcbcrDegammaFeaturesQCOM
    (1000521000, 24), // VkPhysicalDeviceCubicClampFeaturesQCOM
    (1000524000, 24), // VkPhysicalDeviceAttachmentFeedbackLoopDynamicStateFeaturesEXT
    (1000527000, 24), // VkPhysicalDeviceUnifiedImageLayoutsFeaturesKHR
    (1000528000, 24), // VkPhysicalDeviceShaderFloatControls2Features
    (1000529004, 24), // VkPhysicalDeviceExternalMemoryScreenBufferFeaturesQNX
    (1000544000, 24), // VkPhysicalDeviceShaderExpectAssumeFeatures
    (1000545000, 24), // VkPhysicalDeviceMaintenance6Features
    (1000546000, 24), // VkPhysicalDeviceDescriptorPoolOverallocationFeaturesNV
    (1000547000, 24), // VkPhysicalDeviceTileMemoryHeapFeaturesQCOM
    (1000549000, 24), // VkPhysicalDeviceCopyMemoryIndirectFeaturesKHR
    (1000552004, 24), // VkPhysicalDeviceVideoEncodeIntraRefreshFeaturesKHR
    (1000553009, 24), // VkPhysicalDeviceVideoEncodeQuantizationMapFeaturesKHR
    (1000555000, 24), // VkPhysicalDeviceRawAccessChainsFeaturesNV
    (1000556000, 24), // VkExternalComputeQueueDeviceCreateInfoNV
    (1000558000, 24), // VkPhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR
    (1000559000, 24), // VkPhysicalDeviceCommandBufferInheritanceFeaturesNV
    (1000562000, 24), // VkPhysicalDeviceMaintenance7FeaturesKHR
    (1000563000, 24), // VkPhysicalDeviceShaderAtomicFloat16VectorFeaturesNV
    (1000564000, 24), // VkPhysicalDeviceShaderReplicatedCompositesFeaturesEXT
    (1000567000, 24), // VkPhysicalDeviceShaderFloat8FeaturesEXT
    (1000568000, 24), // VkPhysicalDeviceRayTracingValidationFeaturesNV
    (1000569000, 24), // VkPhysicalDeviceClusterAccelerationStructureFeaturesNV
    (1000569007, 24), // VkRayTracingPipelineClusterAccelerationStructureCreateInfoNV
    (1000570000, 24), // VkPhysicalDevicePartitionedAccelerationStructureFeaturesNV
    (1000572000, 24), // VkPhysicalDeviceDeviceGeneratedCommandsFeaturesEXT
    (1000574000, 24), // VkPhysicalDeviceMaintenance8FeaturesKHR
    (1000575000, 24), // VkPhysicalDeviceImageAlignmentControlFeaturesMESA
    (1000579000, 32), // VkPhysicalDeviceShaderFmaFeaturesKHR
    (1000580001, 24), // VkPhysicalDevicePushConstantBankFeaturesNV
    (1000581000, 24), // VkPhysicalDeviceRayTracingInvocationReorderFeaturesEXT
    (1000582000, 24), // VkPhysicalDeviceDepthClampControlFeaturesEXT
    (1000584000, 24), // VkPhysicalDeviceMaintenance9FeaturesKHR
    (1000586000, 24), // VkPhysicalDeviceVideoMaintenance2FeaturesKHR
    (1000590000, 24), // VkPhysicalDeviceHdrVividFeaturesHUAWEI
    (1000593000, 48), // VkPhysicalDeviceCooperativeMatrix2FeaturesNV
    (1000596000, 24), // VkPhysicalDevicePipelineOpacityMicromapFeaturesARM
    (1000605000, 24), // VkPhysicalDevicePerformanceCountersByRegionFeaturesARM
    (1000608000, 24), // VkPhysicalDeviceVertexAttributeRobustnessFeaturesEXT
    (1000609000, 24), // VkPhysicalDeviceFormatPackFeaturesARM
    (1000611000, 24), // VkPhysicalDeviceFragmentDensityMapLayeredFeaturesVALVE
    (1000611002, 24), // VkPipelineFragmentDensityMapLayeredCreateInfoVALVE
    (1000613001, 24), // VkPhysicalDevicePresentMeteringFeaturesNV
    (1000620000, 24), // VkPhysicalDeviceZeroInitializeDeviceMemoryFeaturesEXT
    (1000627000, 24), // VkPhysicalDeviceShader64BitIndexingFeaturesEXT
    (1000628000, 24), // VkPhysicalDeviceCustomResolveFeaturesEXT
    (1000628002, 40), // VkCustomResolveCreateInfoEXT
    (1000629000, 24), // VkPhysicalDeviceDataGraphModelFeaturesQCOM
    (1000630000, 24), // VkPhysicalDeviceMaintenance10FeaturesKHR
    (1000635000, 24), // VkPhysicalDeviceShaderLongVectorFeaturesEXT
    (1000637000, 24), // VkPhysicalDevicePipelineCacheIncrementalModeFeaturesSEC
    (1000642000, 24), // VkPhysicalDeviceShaderUniformBufferUnsizedArrayFeaturesEXT
    (1000645001, 24), // VkPhysicalDeviceComputeOccupancyPriorityFeaturesNV
    (1000662000, 24), // VkPhysicalDeviceShaderSubgroupPartitionedFeaturesEXT
    (1000673000, 32), // VkPhysicalDeviceShaderMixedFloatDotProductFeaturesVALVE
];

/// Each boolean's name, the `sType` of a structure that has it, and its index there.
#[rustfmt::skip]
pub static FEATURES: &[(&str, i32, u8)] = &[
    ("accelerationStructure", 1000150013, 0),
    ("accelerationStructureCaptureReplay", 1000150013, 1),
    ("accelerationStructureHostCommands", 1000150013, 3),
    ("accelerationStructureIndirectBuild", 1000150013, 2),
    ("advancedBlendCoherentOperations", 1000148000, 0),
    ("alphaToOne", 1000059000, 17),
    ("amigoProfiling", 1000485000, 0),
    ("antiLag", 1000476000, 0),
    ("attachmentFeedbackLoopDynamicState", 1000524000, 0),
    ("attachmentFeedbackLoopLayout", 1000339000, 0),
    ("attachmentFragmentShadingRate", 1000226003, 2),
    ("borderColorSwizzle", 1000411000, 0),
    ("borderColorSwizzleFromImage", 1000411000, 1),
    ("bresenhamLines", 55, 6),
    ("bresenhamLines", 1000259000, 1),
    ("bufferDeviceAddress", 51, 38),
    ("bufferDeviceAddress", 1000257000, 0),
    ("bufferDeviceAddressCaptureReplay", 51, 39),
    ("bufferDeviceAddressCaptureReplay", 1000257000, 1),
    ("bufferDeviceAddressMultiDevice", 51, 40),
    ("bufferDeviceAddressMultiDevice", 1000257000, 2),
    ("clusterAccelerationStructure", 1000569000, 0),
    ("clustercullingShader", 1000404000, 0),
    ("colorWriteEnable", 1000381000, 0),
    ("commandBufferInheritance", 1000559000, 0),
    ("computeDerivativeGroupLinear", 1000201000, 1),
    ("computeDerivativeGroupQuads", 1000201000, 0),
    ("computeFullSubgroups", 53, 8),
    ("computeFullSubgroups", 1000225002, 1),
    ("computeOccupancyPriority", 1000645001, 0),
    ("conditionalRendering", 1000081001, 0),
    ("constantAlphaColorBlendFactors", 1000163000, 0),
    ("cooperativeMatrix", 1000506000, 0),
    ("cooperativeMatrixBlockLoads", 1000593000, 6),
    ("cooperativeMatrixConversions", 1000593000, 3),
    ("cooperativeMatrixFlexibleDimensions", 1000593000, 1),
    ("cooperativeMatrixPerElementOperations", 1000593000, 4),
    ("cooperativeMatrixReductions", 1000593000, 2),
    ("cooperativeMatrixRobustBufferAccess", 1000506000, 1),
    ("cooperativeMatrixTensorAddressing", 1000593000, 5),
    ("cooperativeMatrixWorkgroupScope", 1000593000, 0),
    ("cooperativeVector", 1000491000, 0),
    ("cooperativeVectorTraining", 1000491000, 1),
    ("cornerSampledImage", 1000050000, 0),
    ("coverageReductionMode", 1000250000, 0),
    ("cubicRangeClamp", 1000521000, 0),
    ("cudaKernelLaunchFeatures", 1000307003, 0),
    ("customBorderColorWithoutFormat", 1000287002, 1),
    ("customBorderColors", 1000287002, 0),
    ("customResolve", 1000628000, 0),
    ("dataGraph", 1000507006, 0),
    ("dataGraphDescriptorBuffer", 1000507006, 3),
    ("dataGraphModel", 1000629000, 0),
    ("dataGraphShaderModule", 1000507006, 4),
    ("dataGraphSpecializationConstants", 1000507006, 2),
    ("dataGraphUpdateAfterBind", 1000507006, 1),
    ("decodeModeSharedExponent", 1000067001, 0),
    ("dedicatedAllocationImageAliasing", 1000240000, 0),
    ("denseGeometryFormat", 1000478000, 0),
    ("depthBiasClamp", 1000059000, 12),
    ("depthBiasControl", 1000283000, 0),
    ("depthBiasExact", 1000283000, 3),
    ("depthBounds", 1000059000, 14),
    ("depthClamp", 1000059000, 11),
    ("depthClampControl", 1000582000, 0),
    ("depthClampZeroOne", 1000421000, 0),
    ("depthClipControl", 1000355000, 0),
    ("depthClipEnable", 1000102000, 0),
    ("descriptorBindingAccelerationStructureUpdateAfterBind", 1000150013, 4),
    ("descriptorBindingInlineUniformBlockUpdateAfterBind", 53, 2),
    ("descriptorBindingInlineUniformBlockUpdateAfterBind", 1000138000, 1),
    ("descriptorBindingPartiallyBound", 51, 27),
    ("descriptorBindingPartiallyBound", 1000161001, 17),
    ("descriptorBindingSampledImageUpdateAfterBind", 51, 21),
    ("descriptorBindingSampledImageUpdateAfterBind", 1000161001, 11),
    ("descriptorBindingStorageBufferUpdateAfterBind", 51, 23),
    ("descriptorBindingStorageBufferUpdateAfterBind", 1000161001, 13),
    ("descriptorBindingStorageImageUpdateAfterBind", 51, 22),
    ("descriptorBindingStorageImageUpdateAfterBind", 1000161001, 12),
    ("descriptorBindingStorageTensorUpdateAfterBind", 1000460009, 4),
    ("descriptorBindingStorageTexelBufferUpdateAfterBind", 51, 25),
    ("descriptorBindingStorageTexelBufferUpdateAfterBind", 1000161001, 15),
    ("descriptorBindingUniformBufferUpdateAfterBind", 51, 20),
    ("descriptorBindingUniformBufferUpdateAfterBind", 1000161001, 10),
    ("descriptorBindingUniformTexelBufferUpdateAfterBind", 51, 24),
    ("descriptorBindingUniformTexelBufferUpdateAfterBind", 1000161001, 14),
    ("descriptorBindingUpdateUnusedWhilePending", 51, 26),
    ("descriptorBindingUpdateUnusedWhilePending", 1000161001, 16),
    ("descriptorBindingVariableDescriptorCount", 51, 28),
    ("descriptorBindingVariableDescriptorCount", 1000161001, 18),
    ("descriptorBuffer", 1000316002, 0),
    ("descriptorBufferCaptureReplay", 1000316002, 1),
    ("descriptorBufferImageLayoutIgnored", 1000316002, 2),
    ("descriptorBufferPushDescriptors", 1000316002, 3),
    ("descriptorBufferTensorDescriptors", 1000460018, 0),
    ("descriptorHeap", 1000135009, 0),
    ("descriptorHeapCaptureReplay", 1000135009, 1),
    ("descriptorIndexing", 51, 9),
    ("descriptorPoolOverallocation", 1000546000, 0),
    ("descriptorSetHostMapping", 1000420000, 0),
    ("deviceCoherentMemory", 1000229000, 0),
    ("deviceFault", 1000341000, 0),
    ("deviceFaultVendorBinary", 1000341000, 1),
    ("deviceGeneratedCommands", 1000572000, 0),
    ("deviceGeneratedCompute", 1000428000, 0),
    ("deviceGeneratedComputeCaptureReplay", 1000428000, 2),
    ("deviceGeneratedComputePipelines", 1000428000, 1),
    ("deviceMemoryReport", 1000284000, 0),
    ("diagnosticsConfig", 1000300000, 0),
    ("drawIndirectCount", 51, 1),
    ("drawIndirectFirstInstance", 1000059000, 10),
    ("dualSrcBlend", 1000059000, 7),
    ("dynamicGeneratedPipelineLayout", 1000572000, 1),
    ("dynamicPipelineLayout", 1000516000, 1),
    ("dynamicRendering", 53, 12),
    ("dynamicRendering", 1000044003, 0),
    ("dynamicRenderingLocalRead", 55, 14),
    ("dynamicRenderingLocalRead", 1000232000, 0),
    ("dynamicRenderingUnusedAttachments", 1000499000, 0),
    ("events", 1000163000, 1),
    ("exclusiveScissor", 1000205002, 0),
    ("extendedDynamicState", 1000267000, 0),
    ("extendedDynamicState2", 1000377000, 0),
    ("extendedDynamicState2LogicOp", 1000377000, 1),
    ("extendedDynamicState2PatchControlPoints", 1000377000, 2),
    ("extendedDynamicState3AlphaToCoverageEnable", 1000455000, 5),
    ("extendedDynamicState3AlphaToOneEnable", 1000455000, 6),
    ("extendedDynamicState3ColorBlendAdvanced", 1000455000, 16),
    ("extendedDynamicState3ColorBlendEnable", 1000455000, 8),
    ("extendedDynamicState3ColorBlendEquation", 1000455000, 9),
    ("extendedDynamicState3ColorWriteMask", 1000455000, 10),
    ("extendedDynamicState3ConservativeRasterizationMode", 1000455000, 12),
    ("extendedDynamicState3CoverageModulationMode", 1000455000, 25),
    ("extendedDynamicState3CoverageModulationTable", 1000455000, 27),
    ("extendedDynamicState3CoverageModulationTableEnable", 1000455000, 26),
    ("extendedDynamicState3CoverageReductionMode", 1000455000, 28),
    ("extendedDynamicState3CoverageToColorEnable", 1000455000, 23),
    ("extendedDynamicState3CoverageToColorLocation", 1000455000, 24),
    ("extendedDynamicState3DepthClampEnable", 1000455000, 1),
    ("extendedDynamicState3DepthClipEnable", 1000455000, 14),
    ("extendedDynamicState3DepthClipNegativeOneToOne", 1000455000, 20),
    ("extendedDynamicState3ExtraPrimitiveOverestimationSize", 1000455000, 13),
    ("extendedDynamicState3LineRasterizationMode", 1000455000, 18),
    ("extendedDynamicState3LineStippleEnable", 1000455000, 19),
    ("extendedDynamicState3LogicOpEnable", 1000455000, 7),
    ("extendedDynamicState3PolygonMode", 1000455000, 2),
    ("extendedDynamicState3ProvokingVertexMode", 1000455000, 17),
    ("extendedDynamicState3RasterizationSamples", 1000455000, 3),
    ("extendedDynamicState3RasterizationStream", 1000455000, 11),
    ("extendedDynamicState3RepresentativeFragmentTestEnable", 1000455000, 29),
    ("extendedDynamicState3SampleLocationsEnable", 1000455000, 15),
    ("extendedDynamicState3SampleMask", 1000455000, 4),
    ("extendedDynamicState3ShadingRateImageEnable", 1000455000, 30),
    ("extendedDynamicState3TessellationDomainOrigin", 1000455000, 0),
    ("extendedDynamicState3ViewportSwizzle", 1000455000, 22),
    ("extendedDynamicState3ViewportWScalingEnable", 1000455000, 21),
    ("extendedSparseAddressSpace", 1000492000, 0),
    ("externalFormatResolve", 1000468000, 0),
    ("externalMemoryRDMA", 1000371001, 0),
    ("fillModeNonSolid", 1000059000, 13),
    ("floatRepresentation", 1000283000, 2),
    ("formatA4B4G4R4", 1000340000, 1),
    ("formatA4R4G4B4", 1000340000, 0),
    ("formatPack", 1000609000, 0),
    ("formatRgba10x6WithoutYCbCrSampler", 1000344000, 0),
    ("fragmentDensityMap", 1000218000, 0),
    ("fragmentDensityMapDeferred", 1000332000, 0),
    ("fragmentDensityMapDynamic", 1000218000, 1),
    ("fragmentDensityMapLayered", 1000611000, 0),
    ("fragmentDensityMapNonSubsampledImages", 1000218000, 2),
    ("fragmentDensityMapOffset", 1000425000, 0),
    ("fragmentShaderBarycentric", 1000203000, 0),
    ("fragmentShaderPixelInterlock", 1000251000, 1),
    ("fragmentShaderSampleInterlock", 1000251000, 0),
    ("fragmentShaderShadingRateInterlock", 1000251000, 2),
    ("fragmentShadingRateEnums", 1000326001, 0),
    ("fragmentStoresAndAtomics", 1000059000, 26),
    ("frameBoundary", 1000375000, 0),
    ("fullDrawIndexUint32", 1000059000, 1),
    ("geometryShader", 1000059000, 4),
    ("geometryStreams", 1000028000, 1),
    ("globalPriorityQuery", 55, 0),
    ("globalPriorityQuery", 1000388000, 0),
    ("graphicsPipelineLibrary", 1000320000, 0),
    ("hdrVivid", 1000590000, 0),
    ("hostImageCopy", 55, 19),
    ("hostImageCopy", 1000270000, 0),
    ("hostQueryReset", 51, 36),
    ("hostQueryReset", 1000261000, 0),
    ("image2DViewOf3D", 1000393000, 0),
    ("imageAlignmentControl", 1000575000, 0),
    ("imageCompressionControl", 1000338000, 0),
    ("imageCompressionControlSwapchain", 1000437000, 0),
    ("imageCubeArray", 1000059000, 2),
    ("imageFootprint", 1000204000, 0),
    ("imageSlicedViewOf3D", 1000418000, 0),
    ("imageView2DOn3DImage", 1000163000, 4),
    ("imageViewFormatReinterpretation", 1000163000, 2),
    ("imageViewFormatSwizzle", 1000163000, 3),
    ("imagelessFramebuffer", 51, 32),
    ("imagelessFramebuffer", 1000108000, 0),
    ("independentBlend", 1000059000, 3),
    ("indexTypeUint8", 55, 13),
    ("indexTypeUint8", 1000265000, 0),
    ("indirectCopy", 1000426000, 0),
    ("indirectMemoryCopy", 1000549000, 0),
    ("indirectMemoryToImageCopy", 1000549000, 1),
    ("inheritedConditionalRendering", 1000081001, 1),
    ("inheritedQueries", 1000059000, 54),
    ("inheritedViewportScissor2D", 1000278000, 0),
    ("inlineUniformBlock", 53, 1),
    ("inlineUniformBlock", 1000138000, 0),
    ("internallySynchronizedQueues", 1000504000, 0),
    ("invocationMask", 1000370000, 0),
    ("largePoints", 1000059000, 16),
    ("leastRepresentableValueForceUnormRepresentation", 1000283000, 1),
    ("legacyDithering", 1000465000, 0),
    ("legacyVertexAttributes", 1000495000, 0),
    ("linearColorAttachment", 1000430000, 0),
    ("linearSweptSpheres", 1000429008, 1),
    ("logicOp", 1000059000, 8),
    ("longVector", 1000635000, 0),
    ("maintenance10", 1000630000, 0),
    ("maintenance4", 53, 14),
    ("maintenance4", 1000413000, 0),
    ("maintenance5", 55, 15),
    ("maintenance5", 1000470000, 0),
    ("maintenance6", 55, 16),
    ("maintenance6", 1000545000, 0),
    ("maintenance7", 1000562000, 0),
    ("maintenance8", 1000574000, 0),
    ("maintenance9", 1000584000, 0),
    ("memoryDecompression", 1000427000, 0),
    ("memoryMapPlaced", 1000272000, 0),
    ("memoryMapRangePlaced", 1000272000, 1),
    ("memoryPriority", 1000238000, 0),
    ("memoryUnmapReserve", 1000272000, 2),
    ("meshShader", 1000328000, 1),
    ("meshShaderQueries", 1000328000, 4),
    ("micromap", 1000396005, 0),
    ("micromapCaptureReplay", 1000396005, 1),
    ("micromapHostCommands", 1000396005, 2),
    ("minLod", 1000391000, 0),
    ("multiDraw", 1000392000, 0),
    ("multiDrawIndirect", 1000059000, 9),
    ("multiViewport", 1000059000, 18),
    ("multisampleArrayImage", 1000163000, 5),
    ("multisampledRenderToSingleSampled", 1000376000, 0),
    ("multiview", 49, 4),
    ("multiview", 1000053001, 0),
    ("multiviewClusterCullingShader", 1000404000, 1),
    ("multiviewGeometryShader", 49, 5),
    ("multiviewGeometryShader", 1000053001, 1),
    ("multiviewMeshShader", 1000328000, 2),
    ("multiviewPerViewRenderAreas", 1000510000, 0),
    ("multiviewPerViewViewports", 1000488000, 0),
    ("multiviewTessellationShader", 49, 6),
    ("multiviewTessellationShader", 1000053001, 2),
    ("mutableComparisonSamplers", 1000163000, 6),
    ("mutableDescriptorType", 1000351000, 0),
    ("nestedCommandBuffer", 1000451000, 0),
    ("nestedCommandBufferRendering", 1000451000, 1),
    ("nestedCommandBufferSimultaneousUse", 1000451000, 2),
    ("noInvocationFragmentShadingRates", 1000326001, 2),
    ("nonSeamlessCubeMap", 1000422000, 0),
    ("nullDescriptor", 1000286000, 2),
    ("occlusionQueryPrecise", 1000059000, 23),
    ("opticalFlow", 1000464000, 0),
    ("pageableDeviceLocalMemory", 1000412000, 0),
    ("partitionedAccelerationStructure", 1000570000, 0),
    ("perStageDescriptorSet", 1000516000, 0),
    ("performanceCounterMultipleQueryPools", 1000116000, 1),
    ("performanceCounterQueryPools", 1000116000, 0),
    ("performanceCountersByRegion", 1000605000, 0),
    ("pipelineBinaries", 1000483000, 0),
    ("pipelineCacheIncrementalMode", 1000637000, 0),
    ("pipelineCreationCacheControl", 53, 3),
    ("pipelineCreationCacheControl", 1000297000, 0),
    ("pipelineExecutableInfo", 1000269000, 0),
    ("pipelineFragmentShadingRate", 1000226003, 0),
    ("pipelineLibraryGroupHandles", 1000498000, 0),
    ("pipelineOpacityMicromap", 1000596000, 0),
    ("pipelinePropertiesIdentifier", 1000372001, 0),
    ("pipelineProtectedAccess", 55, 17),
    ("pipelineProtectedAccess", 1000466000, 0),
    ("pipelineRobustness", 55, 18),
    ("pipelineRobustness", 1000068001, 0),
    ("pipelineStatisticsQuery", 1000059000, 24),
    ("pointPolygons", 1000163000, 7),
    ("presentAtAbsoluteTime", 1000208000, 1),
    ("presentAtRelativeTime", 1000208000, 2),
    ("presentBarrier", 1000292000, 0),
    ("presentId", 1000294001, 0),
    ("presentId2", 1000479002, 0),
    ("presentMetering", 1000613001, 0),
    ("presentModeFifoLatestReady", 1000361000, 0),
    ("presentTiming", 1000208000, 0),
    ("presentWait", 1000248000, 0),
    ("presentWait2", 1000480001, 0),
    ("primitiveFragmentShadingRate", 1000226003, 1),
    ("primitiveFragmentShadingRateMeshShader", 1000328000, 3),
    ("primitiveTopologyListRestart", 1000356000, 0),
    ("primitiveTopologyPatchListRestart", 1000356000, 1),
    ("primitivesGeneratedQuery", 1000382000, 0),
    ("primitivesGeneratedQueryWithNonZeroStreams", 1000382000, 2),
    ("primitivesGeneratedQueryWithRasterizerDiscard", 1000382000, 1),
    ("privateData", 53, 4),
    ("privateData", 1000295000, 0),
    ("protectedMemory", 49, 9),
    ("protectedMemory", 1000145001, 0),
    ("provokingVertexLast", 1000254000, 0),
    ("pushConstantBank", 1000580001, 0),
    ("pushDescriptor", 55, 20),
    ("rasterizationOrderColorAttachmentAccess", 1000342000, 0),
    ("rasterizationOrderDepthAttachmentAccess", 1000342000, 1),
    ("rasterizationOrderStencilAttachmentAccess", 1000342000, 2),
    ("rayQuery", 1000348013, 0),
    ("rayTracingInvocationReorder", 1000581000, 0),
    ("rayTracingInvocationReorderNV", 1000490000, 0),
    ("rayTracingMaintenance1", 1000386000, 0),
    ("rayTracingMotionBlur", 1000327001, 0),
    ("rayTracingMotionBlurPipelineTraceRaysIndirect", 1000327001, 1),
    ("rayTracingPipeline", 1000347000, 0),
    ("rayTracingPipelineShaderGroupHandleCaptureReplay", 1000347000, 1),
    ("rayTracingPipelineShaderGroupHandleCaptureReplayMixed", 1000347000, 2),
    ("rayTracingPipelineTraceRaysIndirect", 1000347000, 3),
    ("rayTracingPipelineTraceRaysIndirect2", 1000386000, 1),
    ("rayTracingPositionFetch", 1000481000, 0),
    ("rayTracingValidation", 1000568000, 0),
    ("rayTraversalPrimitiveCulling", 1000347000, 4),
    ("rectangularLines", 55, 5),
    ("rectangularLines", 1000259000, 0),
    ("relaxedLineRasterization", 1000110000, 0),
    ("renderPassStriped", 1000424000, 0),
    ("reportAddressBinding", 1000354000, 0),
    ("representativeFragmentTest", 1000166000, 0),
    ("robustBufferAccess", 1000059000, 0),
    ("robustBufferAccess2", 1000286000, 0),
    ("robustImageAccess", 53, 0),
    ("robustImageAccess", 1000335000, 0),
    ("robustImageAccess2", 1000286000, 1),
    ("runtimeDescriptorArray", 51, 29),
    ("runtimeDescriptorArray", 1000161001, 19),
    ("sampleRateShading", 1000059000, 6),
    ("sampler2DViewOf3D", 1000393000, 1),
    ("samplerAnisotropy", 1000059000, 19),
    ("samplerFilterMinmax", 51, 30),
    ("samplerMipLodBias", 1000163000, 8),
    ("samplerMirrorClampToEdge", 51, 0),
    ("samplerYcbcrConversion", 49, 10),
    ("samplerYcbcrConversion", 1000156004, 0),
    ("scalarBlockLayout", 51, 31),
    ("scalarBlockLayout", 1000221000, 0),
    ("schedulingControls", 1000417001, 0),
    ("screenBufferImport", 1000529004, 0),
    ("selectableCubicWeights", 1000519001, 0),
    ("separateDepthStencilLayouts", 51, 35),
    ("separateDepthStencilLayouts", 1000241000, 0),
    ("separateStencilMaskRef", 1000163000, 9),
    ("shader64BitIndexing", 1000627000, 0),
    ("shaderBFloat16CooperativeMatrix", 1000141000, 2),
    ("shaderBFloat16DotProduct", 1000141000, 1),
    ("shaderBFloat16Type", 1000141000, 0),
    ("shaderBufferFloat16AtomicAdd", 1000273000, 1),
    ("shaderBufferFloat16AtomicMinMax", 1000273000, 2),
    ("shaderBufferFloat16Atomics", 1000273000, 0),
    ("shaderBufferFloat32AtomicAdd", 1000260000, 1),
    ("shaderBufferFloat32AtomicMinMax", 1000273000, 3),
    ("shaderBufferFloat32Atomics", 1000260000, 0),
    ("shaderBufferFloat64AtomicAdd", 1000260000, 3),
    ("shaderBufferFloat64AtomicMinMax", 1000273000, 4),
    ("shaderBufferFloat64Atomics", 1000260000, 2),
    ("shaderBufferInt64Atomics", 51, 5),
    ("shaderBufferInt64Atomics", 1000180000, 0),
    ("shaderClipDistance", 1000059000, 37),
    ("shaderCoreBuiltins", 1000497000, 0),
    ("shaderCullDistance", 1000059000, 38),
    ("shaderDemoteToHelperInvocation", 53, 5),
    ("shaderDemoteToHelperInvocation", 1000276000, 0),
    ("shaderDeviceClock", 1000181000, 1),
    ("shaderDrawParameters", 49, 11),
    ("shaderDrawParameters", 1000063000, 0),
    ("shaderEarlyAndLateFragmentTests", 1000321000, 0),
    ("shaderEnqueue", 1000134000, 0),
    ("shaderExpectAssume", 55, 4),
    ("shaderExpectAssume", 1000544000, 0),
    ("shaderFloat16", 51, 7),
    ("shaderFloat16", 1000082000, 0),
    ("shaderFloat16VectorAtomics", 1000563000, 0),
    ("shaderFloat64", 1000059000, 39),
    ("shaderFloat8", 1000567000, 0),
    ("shaderFloat8CooperativeMatrix", 1000567000, 1),
    ("shaderFloatControls2", 55, 3),
    ("shaderFloatControls2", 1000528000, 0),
    ("shaderFmaFloat16", 1000579000, 0),
    ("shaderFmaFloat32", 1000579000, 1),
    ("shaderFmaFloat64", 1000579000, 2),
    ("shaderImageFloat32AtomicAdd", 1000260000, 9),
    ("shaderImageFloat32AtomicMinMax", 1000273000, 10),
    ("shaderImageFloat32Atomics", 1000260000, 8),
    ("shaderImageGatherExtended", 1000059000, 28),
    ("shaderImageInt64Atomics", 1000234000, 0),
    ("shaderInputAttachmentArrayDynamicIndexing", 51, 10),
    ("shaderInputAttachmentArrayDynamicIndexing", 1000161001, 0),
    ("shaderInputAttachmentArrayNonUniformIndexing", 51, 17),
    ("shaderInputAttachmentArrayNonUniformIndexing", 1000161001, 7),
    ("shaderInt16", 1000059000, 41),
    ("shaderInt64", 1000059000, 40),
    ("shaderInt8", 51, 8),
    ("shaderInt8", 1000082000, 1),
    ("shaderIntegerDotProduct", 53, 13),
    ("shaderIntegerDotProduct", 1000280000, 0),
    ("shaderIntegerFunctions2", 1000209000, 0),
    ("shaderMaximalReconvergence", 1000434000, 0),
    ("shaderMeshEnqueue", 1000134000, 1),
    ("shaderMixedFloatDotProductBFloat16Acc", 1000673000, 2),
    ("shaderMixedFloatDotProductFloat16AccFloat16", 1000673000, 1),
    ("shaderMixedFloatDotProductFloat16AccFloat32", 1000673000, 0),
    ("shaderMixedFloatDotProductFloat8AccFloat32", 1000673000, 3),
    ("shaderModuleIdentifier", 1000462000, 0),
    ("shaderObject", 1000482000, 0),
    ("shaderOutputLayer", 51, 45),
    ("shaderOutputViewportIndex", 51, 44),
    ("shaderQuadControl", 1000235000, 0),
    ("shaderRawAccessChains", 1000555000, 0),
    ("shaderRelaxedExtendedInstruction", 1000558000, 0),
    ("shaderReplicatedComposites", 1000564000, 0),
    ("shaderResourceMinLod", 1000059000, 43),
    ("shaderResourceResidency", 1000059000, 42),
    ("shaderSMBuiltins", 1000154000, 0),
    ("shaderSampleRateInterpolationFunctions", 1000163000, 10),
    ("shaderSampledImageArrayDynamicIndexing", 1000059000, 34),
    ("shaderSampledImageArrayNonUniformIndexing", 51, 14),
    ("shaderSampledImageArrayNonUniformIndexing", 1000161001, 4),
    ("shaderSharedFloat16AtomicAdd", 1000273000, 6),
    ("shaderSharedFloat16AtomicMinMax", 1000273000, 7),
    ("shaderSharedFloat16Atomics", 1000273000, 5),
    ("shaderSharedFloat32AtomicAdd", 1000260000, 5),
    ("shaderSharedFloat32AtomicMinMax", 1000273000, 8),
    ("shaderSharedFloat32Atomics", 1000260000, 4),
    ("shaderSharedFloat64AtomicAdd", 1000260000, 7),
    ("shaderSharedFloat64AtomicMinMax", 1000273000, 9),
    ("shaderSharedFloat64Atomics", 1000260000, 6),
    ("shaderSharedInt64Atomics", 51, 6),
    ("shaderSharedInt64Atomics", 1000180000, 1),
    ("shaderStorageBufferArrayDynamicIndexing", 1000059000, 35),
    ("shaderStorageBufferArrayNonUniformIndexing", 51, 15),
    ("shaderStorageBufferArrayNonUniformIndexing", 1000161001, 5),
    ("shaderStorageImageArrayDynamicIndexing", 1000059000, 36),
    ("shaderStorageImageArrayNonUniformIndexing", 51, 16),
    ("shaderStorageImageArrayNonUniformIndexing", 1000161001, 6),
    ("shaderStorageImageExtendedFormats", 1000059000, 29),
    ("shaderStorageImageMultisample", 1000059000, 30),
    ("shaderStorageImageReadWithoutFormat", 1000059000, 31),
    ("shaderStorageImageWriteWithoutFormat", 1000059000, 32),
    ("shaderStorageTensorArrayDynamicIndexing", 1000460009, 2),
    ("shaderStorageTensorArrayNonUniformIndexing", 1000460009, 3),
    ("shaderStorageTexelBufferArrayDynamicIndexing", 51, 12),
    ("shaderStorageTexelBufferArrayDynamicIndexing", 1000161001, 2),
    ("shaderStorageTexelBufferArrayNonUniformIndexing", 51, 19),
    ("shaderStorageTexelBufferArrayNonUniformIndexing", 1000161001, 9),
    ("shaderSubgroupClock", 1000181000, 0),
    ("shaderSubgroupExtendedTypes", 51, 34),
    ("shaderSubgroupExtendedTypes", 1000175000, 0),
    ("shaderSubgroupPartitioned", 1000662000, 0),
    ("shaderSubgroupRotate", 55, 1),
    ("shaderSubgroupRotate", 1000416000, 0),
    ("shaderSubgroupRotateClustered", 55, 2),
    ("shaderSubgroupRotateClustered", 1000416000, 1),
    ("shaderSubgroupUniformControlFlow", 1000323000, 0),
    ("shaderTensorAccess", 1000460009, 1),
    ("shaderTerminateInvocation", 53, 6),
    ("shaderTerminateInvocation", 1000215000, 0),
    ("shaderTessellationAndGeometryPointSize", 1000059000, 27),
    ("shaderTileImageColorReadAccess", 1000395000, 0),
    ("shaderTileImageDepthReadAccess", 1000395000, 1),
    ("shaderTileImageStencilReadAccess", 1000395000, 2),
    ("shaderUniformBufferArrayDynamicIndexing", 1000059000, 33),
    ("shaderUniformBufferArrayNonUniformIndexing", 51, 13),
    ("shaderUniformBufferArrayNonUniformIndexing", 1000161001, 3),
    ("shaderUniformBufferUnsizedArray", 1000642000, 0),
    ("shaderUniformTexelBufferArrayDynamicIndexing", 51, 11),
    ("shaderUniformTexelBufferArrayDynamicIndexing", 1000161001, 1),
    ("shaderUniformTexelBufferArrayNonUniformIndexing", 51, 18),
    ("shaderUniformTexelBufferArrayNonUniformIndexing", 1000161001, 8),
    ("shaderUntypedPointers", 1000387000, 0),
    ("shaderZeroInitializeWorkgroupMemory", 53, 11),
    ("shaderZeroInitializeWorkgroupMemory", 1000325000, 0),
    ("shadingRateCoarseSampleOrder", 1000164001, 1),
    ("shadingRateImage", 1000164001, 0),
    ("smoothLines", 55, 7),
    ("smoothLines", 1000259000, 2),
    ("sparseBinding", 1000059000, 44),
    ("sparseImageFloat32AtomicAdd", 1000260000, 11),
    ("sparseImageFloat32AtomicMinMax", 1000273000, 11),
    ("sparseImageFloat32Atomics", 1000260000, 10),
    ("sparseImageInt64Atomics", 1000234000, 1),
    ("sparseResidency16Samples", 1000059000, 51),
    ("sparseResidency2Samples", 1000059000, 48),
    ("sparseResidency4Samples", 1000059000, 49),
    ("sparseResidency8Samples", 1000059000, 50),
    ("sparseResidencyAliased", 1000059000, 52),
    ("sparseResidencyBuffer", 1000059000, 45),
    ("sparseResidencyImage2D", 1000059000, 46),
    ("sparseResidencyImage3D", 1000059000, 47),
    ("spheres", 1000429008, 0),
    ("stippledBresenhamLines", 55, 9),
    ("stippledBresenhamLines", 1000259000, 4),
    ("stippledRectangularLines", 55, 8),
    ("stippledRectangularLines", 1000259000, 3),
    ("stippledSmoothLines", 55, 10),
    ("stippledSmoothLines", 1000259000, 5),
    ("storageBuffer16BitAccess", 49, 0),
    ("storageBuffer16BitAccess", 1000083000, 0),
    ("storageBuffer8BitAccess", 51, 2),
    ("storageBuffer8BitAccess", 1000177000, 0),
    ("storageInputOutput16", 49, 3),
    ("storageInputOutput16", 1000083000, 3),
    ("storagePushConstant16", 49, 2),
    ("storagePushConstant16", 1000083000, 2),
    ("storagePushConstant8", 51, 4),
    ("storagePushConstant8", 1000177000, 2),
    ("subgroupBroadcastDynamicId", 51, 46),
    ("subgroupSizeControl", 53, 7),
    ("subgroupSizeControl", 1000225002, 0),
    ("subpassMergeFeedback", 1000458000, 0),
    ("subpassShading", 1000369001, 0),
    ("supersampleFragmentShadingRates", 1000326001, 1),
    ("swapchainMaintenance1", 1000275000, 0),
    ("synchronization2", 53, 9),
    ("synchronization2", 1000314007, 0),
    ("taskShader", 1000328000, 0),
    ("tensorNonPacked", 1000460009, 0),
    ("tensors", 1000460009, 5),
    ("tessellationIsolines", 1000163000, 11),
    ("tessellationPointMode", 1000163000, 12),
    ("tessellationShader", 1000059000, 5),
    ("texelBufferAlignment", 1000281000, 0),
    ("textureBlockMatch", 1000440000, 2),
    ("textureBlockMatch2", 1000518000, 0),
    ("textureBoxFilter", 1000440000, 1),
    ("textureCompressionASTC_3D", 1000288000, 0),
    ("textureCompressionASTC_HDR", 53, 10),
    ("textureCompressionASTC_HDR", 1000066000, 0),
    ("textureCompressionASTC_LDR", 1000059000, 21),
    ("textureCompressionBC", 1000059000, 22),
    ("textureCompressionETC2", 1000059000, 20),
    ("textureSampleWeighted", 1000440000, 0),
    ("tileMemoryHeap", 1000547000, 0),
    ("tileProperties", 1000484000, 0),
    ("tileShading", 1000309000, 0),
    ("tileShadingAnisotropicApron", 1000309000, 11),
    ("tileShadingApron", 1000309000, 10),
    ("tileShadingAtomicOps", 1000309000, 12),
    ("tileShadingColorAttachments", 1000309000, 2),
    ("tileShadingDepthAttachments", 1000309000, 3),
    ("tileShadingDispatchTile", 1000309000, 9),
    ("tileShadingFragmentStage", 1000309000, 1),
    ("tileShadingImageProcessing", 1000309000, 13),
    ("tileShadingInputAttachments", 1000309000, 5),
    ("tileShadingPerTileDispatch", 1000309000, 8),
    ("tileShadingPerTileDraw", 1000309000, 7),
    ("tileShadingSampledAttachments", 1000309000, 6),
    ("tileShadingStencilAttachments", 1000309000, 4),
    ("timelineSemaphore", 51, 37),
    ("timelineSemaphore", 1000207000, 0),
    ("transformFeedback", 1000028000, 0),
    ("transformFeedbackPreservesProvokingVertex", 1000254000, 1),
    ("triangleFans", 1000163000, 13),
    ("unifiedImageLayouts", 1000527000, 0),
    ("unifiedImageLayoutsVideo", 1000527000, 1),
    ("uniformAndStorageBuffer16BitAccess", 49, 1),
    ("uniformAndStorageBuffer16BitAccess", 1000083000, 1),
    ("uniformAndStorageBuffer8BitAccess", 51, 3),
    ("uniformAndStorageBuffer8BitAccess", 1000177000, 1),
    ("uniformBufferStandardLayout", 51, 33),
    ("uniformBufferStandardLayout", 1000253000, 0),
    ("variableMultisampleRate", 1000059000, 53),
    ("variablePointers", 49, 8),
    ("variablePointers", 1000120000, 1),
    ("variablePointersStorageBuffer", 49, 7),
    ("variablePointersStorageBuffer", 1000120000, 0),
    ("vertexAttributeAccessBeyondStride", 1000163000, 14),
    ("vertexAttributeInstanceRateDivisor", 55, 11),
    ("vertexAttributeInstanceRateDivisor", 1000190002, 0),
    ("vertexAttributeInstanceRateZeroDivisor", 55, 12),
    ("vertexAttributeInstanceRateZeroDivisor", 1000190002, 1),
    ("vertexAttributeRobustness", 1000608000, 0),
    ("vertexInputDynamicState", 1000352000, 0),
    ("vertexPipelineStoresAndAtomics", 1000059000, 25),
    ("videoDecodeVP9", 1000514000, 0),
    ("videoEncodeAV1", 1000513004, 0),
    ("videoEncodeIntraRefresh", 1000552004, 0),
    ("videoEncodeQuantizationMap", 1000553009, 0),
    ("videoEncodeRgbConversion", 1000390000, 0),
    ("videoMaintenance1", 1000515000, 0),
    ("videoMaintenance2", 1000586000, 0),
    ("vulkanMemoryModel", 51, 41),
    ("vulkanMemoryModel", 1000211000, 0),
    ("vulkanMemoryModelAvailabilityVisibilityChains", 51, 43),
    ("vulkanMemoryModelAvailabilityVisibilityChains", 1000211000, 2),
    ("vulkanMemoryModelDeviceScope", 51, 42),
    ("vulkanMemoryModelDeviceScope", 1000211000, 1),
    ("wideLines", 1000059000, 15),
    ("workgroupMemoryExplicitLayout", 1000336000, 0),
    ("workgroupMemoryExplicitLayout16BitAccess", 1000336000, 3),
    ("workgroupMemoryExplicitLayout8BitAccess", 1000336000, 2),
    ("workgroupMemoryExplicitLayoutScalarBlockLayout", 1000336000, 1),
    ("ycbcr2plane444Formats", 1000330000, 0),
    ("ycbcrDegamma", 1000520000, 0),
    ("ycbcrImageArrays", 1000252000, 0),
    ("zeroInitializeDeviceMemory", 1000620000, 0),
];

/// Each boolean's name, the `sType` of a structure that has it, and its index there.
#[rustfmt::skip]
pub static PROPERTIES: &[(&str, i32, u8)] = &[
    ("advancedBlendAllOperations", 1000148001, 5),
    ("advancedBlendCorrelatedOverlap", 1000148001, 4),
    ("advancedBlendIndependentBlend", 1000148001, 1),
    ("advancedBlendNonPremultipliedDstColor", 1000148001, 3),
    ("advancedBlendNonPremultipliedSrcColor", 1000148001, 2),
    ("allowCommandBufferQueryCopies", 1000116001, 0),
    ("allowSamplerImageViewPostSubmitCreation", 1000316000, 2),
    ("bidirectionalFlowSupported", 1000464001, 4),
    ("blockTexelViewCompatibleMultipleLayers", 56, 12),
    ("blockTexelViewCompatibleMultipleLayers", 1000545001, 0),
    ("bufferlessPushDescriptors", 1000316000, 1),
    ("combinedImageSamplerDescriptorSingleArray", 1000316000, 0),
    ("conservativePointAndLineRasterization", 1000101000, 4),
    ("conservativeRasterizationPostDepthCoverage", 1000101000, 8),
    ("cooperativeVectorTrainingFloat16Accumulation", 1000491001, 1),
    ("cooperativeVectorTrainingFloat32Accumulation", 1000491001, 2),
    ("costSupported", 1000464001, 3),
    ("degenerateLinesRasterized", 1000101000, 6),
    ("degenerateTrianglesRasterized", 1000101000, 5),
    ("depthStencilSwizzleOneSupport", 56, 8),
    ("depthStencilSwizzleOneSupport", 1000470001, 2),
    ("deviceGeneratedCommandsMultiDrawIndirectCount", 1000572001, 11),
    ("deviceGeneratedCommandsTransformFeedback", 1000572001, 10),
    ("deviceLUIDValid", 50, 11),
    ("deviceLUIDValid", 1000071004, 11),
    ("dynamicPrimitiveTopologyUnrestricted", 1000455001, 0),
    ("dynamicRenderingLocalReadDepthStencilAttachments", 56, 4),
    ("dynamicRenderingLocalReadMultisampledAttachments", 56, 5),
    ("earlyFragmentMultisampleCoverageAfterSampleCounting", 56, 6),
    ("earlyFragmentMultisampleCoverageAfterSampleCounting", 1000470001, 0),
    ("earlyFragmentSampleMaskTestBeforeSampleCounting", 56, 7),
    ("earlyFragmentSampleMaskTestBeforeSampleCounting", 1000470001, 1),
    ("filterMinmaxImageComponentMapping", 52, 175),
    ("filterMinmaxImageComponentMapping", 1000130000, 1),
    ("filterMinmaxSingleComponentFormats", 52, 174),
    ("filterMinmaxSingleComponentFormats", 1000130000, 0),
    ("fragmentDensityInvocations", 1000218001, 4),
    ("fragmentShadingRateClampCombinerInputs", 56, 14),
    ("fragmentShadingRateClampCombinerInputs", 1000545001, 2),
    ("fragmentShadingRateNonTrivialCombinerOps", 1000226002, 7),
    ("fragmentShadingRateStrictMultiplyCombiner", 1000226002, 19),
    ("fragmentShadingRateWithConservativeRasterization", 1000226002, 16),
    ("fragmentShadingRateWithCustomSampleLocations", 1000226002, 18),
    ("fragmentShadingRateWithFragmentShaderInterlock", 1000226002, 17),
    ("fragmentShadingRateWithSampleMask", 1000226002, 14),
    ("fragmentShadingRateWithShaderDepthStencilWrites", 1000226002, 13),
    ("fragmentShadingRateWithShaderSampleMask", 1000226002, 15),
    ("fullyCoveredFragmentShaderInputVariable", 1000101000, 7),
    ("globalFlowSupported", 1000464001, 5),
    ("graphicsPipelineLibraryFastLinking", 1000320001, 0),
    ("graphicsPipelineLibraryIndependentInterpolationDecoration", 1000320001, 1),
    ("hasPrimary", 1000353000, 0),
    ("hasRender", 1000353000, 1),
    ("hintSupported", 1000464001, 2),
    ("identicalMemoryTypeRequirements", 56, 30),
    ("identicalMemoryTypeRequirements", 1000270001, 12),
    ("identityTransformOrder", 1000605001, 5),
    ("image2DViewOf3DSparse", 1000584001, 0),
    ("independentResolve", 52, 173),
    ("independentResolve", 1000199000, 3),
    ("independentResolveNone", 52, 172),
    ("independentResolveNone", 1000199000, 2),
    ("integerDotProduct16BitMixedSignednessAccelerated", 54, 18),
    ("integerDotProduct16BitMixedSignednessAccelerated", 1000280001, 8),
    ("integerDotProduct16BitSignedAccelerated", 54, 17),
    ("integerDotProduct16BitSignedAccelerated", 1000280001, 7),
    ("integerDotProduct16BitUnsignedAccelerated", 54, 16),
    ("integerDotProduct16BitUnsignedAccelerated", 1000280001, 6),
    ("integerDotProduct32BitMixedSignednessAccelerated", 54, 21),
    ("integerDotProduct32BitMixedSignednessAccelerated", 1000280001, 11),
    ("integerDotProduct32BitSignedAccelerated", 54, 20),
    ("integerDotProduct32BitSignedAccelerated", 1000280001, 10),
    ("integerDotProduct32BitUnsignedAccelerated", 54, 19),
    ("integerDotProduct32BitUnsignedAccelerated", 1000280001, 9),
    ("integerDotProduct4x8BitPackedMixedSignednessAccelerated", 54, 15),
    ("integerDotProduct4x8BitPackedMixedSignednessAccelerated", 1000280001, 5),
    ("integerDotProduct4x8BitPackedSignedAccelerated", 54, 14),
    ("integerDotProduct4x8BitPackedSignedAccelerated", 1000280001, 4),
    ("integerDotProduct4x8BitPackedUnsignedAccelerated", 54, 13),
    ("integerDotProduct4x8BitPackedUnsignedAccelerated", 1000280001, 3),
    ("integerDotProduct64BitMixedSignednessAccelerated", 54, 24),
    ("integerDotProduct64BitMixedSignednessAccelerated", 1000280001, 14),
    ("integerDotProduct64BitSignedAccelerated", 54, 23),
    ("integerDotProduct64BitSignedAccelerated", 1000280001, 13),
    ("integerDotProduct64BitUnsignedAccelerated", 54, 22),
    ("integerDotProduct64BitUnsignedAccelerated", 1000280001, 12),
    ("integerDotProduct8BitMixedSignednessAccelerated", 54, 12),
    ("integerDotProduct8BitMixedSignednessAccelerated", 1000280001, 2),
    ("integerDotProduct8BitSignedAccelerated", 54, 11),
    ("integerDotProduct8BitSignedAccelerated", 1000280001, 1),
    ("integerDotProduct8BitUnsignedAccelerated", 54, 10),
    ("integerDotProduct8BitUnsignedAccelerated", 1000280001, 0),
    ("integerDotProductAccumulatingSaturating16BitMixedSignednessAccelerated", 54, 33),
    ("integerDotProductAccumulatingSaturating16BitMixedSignednessAccelerated", 1000280001, 23),
    ("integerDotProductAccumulatingSaturating16BitSignedAccelerated", 54, 32),
    ("integerDotProductAccumulatingSaturating16BitSignedAccelerated", 1000280001, 22),
    ("integerDotProductAccumulatingSaturating16BitUnsignedAccelerated", 54, 31),
    ("integerDotProductAccumulatingSaturating16BitUnsignedAccelerated", 1000280001, 21),
    ("integerDotProductAccumulatingSaturating32BitMixedSignednessAccelerated", 54, 36),
    ("integerDotProductAccumulatingSaturating32BitMixedSignednessAccelerated", 1000280001, 26),
    ("integerDotProductAccumulatingSaturating32BitSignedAccelerated", 54, 35),
    ("integerDotProductAccumulatingSaturating32BitSignedAccelerated", 1000280001, 25),
    ("integerDotProductAccumulatingSaturating32BitUnsignedAccelerated", 54, 34),
    ("integerDotProductAccumulatingSaturating32BitUnsignedAccelerated", 1000280001, 24),
    ("integerDotProductAccumulatingSaturating4x8BitPackedMixedSignednessAccelerated", 54, 30),
    ("integerDotProductAccumulatingSaturating4x8BitPackedMixedSignednessAccelerated", 1000280001, 20),
    ("integerDotProductAccumulatingSaturating4x8BitPackedSignedAccelerated", 54, 29),
    ("integerDotProductAccumulatingSaturating4x8BitPackedSignedAccelerated", 1000280001, 19),
    ("integerDotProductAccumulatingSaturating4x8BitPackedUnsignedAccelerated", 54, 28),
    ("integerDotProductAccumulatingSaturating4x8BitPackedUnsignedAccelerated", 1000280001, 18),
    ("integerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated", 54, 39),
    ("integerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated", 1000280001, 29),
    ("integerDotProductAccumulatingSaturating64BitSignedAccelerated", 54, 38),
    ("integerDotProductAccumulatingSaturating64BitSignedAccelerated", 1000280001, 28),
    ("integerDotProductAccumulatingSaturating64BitUnsignedAccelerated", 54, 37),
    ("integerDotProductAccumulatingSaturating64BitUnsignedAccelerated", 1000280001, 27),
    ("integerDotProductAccumulatingSaturating8BitMixedSignednessAccelerated", 54, 27),
    ("integerDotProductAccumulatingSaturating8BitMixedSignednessAccelerated", 1000280001, 17),
    ("integerDotProductAccumulatingSaturating8BitSignedAccelerated", 54, 26),
    ("integerDotProductAccumulatingSaturating8BitSignedAccelerated", 1000280001, 16),
    ("integerDotProductAccumulatingSaturating8BitUnsignedAccelerated", 54, 25),
    ("integerDotProductAccumulatingSaturating8BitUnsignedAccelerated", 1000280001, 15),
    ("layeredShadingRateAttachments", 1000226002, 6),
    ("meshAndTaskShaderDerivatives", 1000511000, 0),
    ("nativeUnalignedPerformance", 1000495001, 0),
    ("nonStrictSinglePixelWideLinesUseParallelogram", 56, 10),
    ("nonStrictSinglePixelWideLinesUseParallelogram", 1000470001, 4),
    ("nonStrictWideLinesUseParallelogram", 56, 11),
    ("nonStrictWideLinesUseParallelogram", 1000470001, 5),
    ("nullColorAttachmentWithExternalFormatResolve", 1000468001, 0),
    ("perViewPositionAllComponents", 1000097000, 0),
    ("pipelineBinaryCompressedData", 1000483004, 4),
    ("pipelineBinaryInternalCache", 1000483004, 0),
    ("pipelineBinaryInternalCacheControl", 1000483004, 1),
    ("pipelineBinaryPrecompiledInternalCache", 1000483004, 3),
    ("pipelineBinaryPrefersInternalCache", 1000483004, 2),
    ("polygonModePointSize", 56, 9),
    ("polygonModePointSize", 1000470001, 3),
    ("preferNonCoherent", 1000309001, 1),
    ("prefersCompactPrimitiveOutput", 1000328001, 35),
    ("prefersCompactVertexOutput", 1000328001, 34),
    ("prefersLocalInvocationPrimitiveOutput", 1000328001, 33),
    ("prefersLocalInvocationVertexOutput", 1000328001, 32),
    ("primitiveFragmentShadingRateWithMultipleViewports", 1000226002, 5),
    ("primitiveUnderestimation", 1000101000, 3),
    ("protectedDescriptorHeaps", 1000135008, 33),
    ("protectedNoFault", 50, 19),
    ("protectedNoFault", 1000145002, 0),
    ("provokingVertexModePerPipeline", 1000254002, 0),
    ("quadDivergentImplicitLod", 52, 154),
    ("quadDivergentImplicitLod", 1000161002, 7),
    ("quadOperationsInAllStages", 1000094000, 3),
    ("queueSubmitBoundary", 1000547001, 0),
    ("resolveSrgbFormatAppliesTransferFunction", 1000630001, 1),
    ("resolveSrgbFormatSupportsTransferFunctionControl", 1000630001, 2),
    ("rgba4OpaqueBlackSwizzled", 1000630001, 0),
    ("robustBufferAccessUpdateAfterBind", 52, 153),
    ("robustBufferAccessUpdateAfterBind", 1000161002, 6),
    ("robustFragmentShadingRateAttachmentAccess", 1000562001, 0),
    ("separateDepthStencilAttachmentAccess", 1000562001, 1),
    ("shaderDenormFlushToZeroFloat16", 52, 138),
    ("shaderDenormFlushToZeroFloat16", 1000197000, 8),
    ("shaderDenormFlushToZeroFloat32", 52, 139),
    ("shaderDenormFlushToZeroFloat32", 1000197000, 9),
    ("shaderDenormFlushToZeroFloat64", 52, 140),
    ("shaderDenormFlushToZeroFloat64", 1000197000, 10),
    ("shaderDenormPreserveFloat16", 52, 135),
    ("shaderDenormPreserveFloat16", 1000197000, 5),
    ("shaderDenormPreserveFloat32", 52, 136),
    ("shaderDenormPreserveFloat32", 1000197000, 6),
    ("shaderDenormPreserveFloat64", 52, 137),
    ("shaderDenormPreserveFloat64", 1000197000, 7),
    ("shaderInputAttachmentArrayNonUniformIndexingNative", 52, 152),
    ("shaderInputAttachmentArrayNonUniformIndexingNative", 1000161002, 5),
    ("shaderRoundingModeRTEFloat16", 52, 141),
    ("shaderRoundingModeRTEFloat16", 1000197000, 11),
    ("shaderRoundingModeRTEFloat32", 52, 142),
    ("shaderRoundingModeRTEFloat32", 1000197000, 12),
    ("shaderRoundingModeRTEFloat64", 52, 143),
    ("shaderRoundingModeRTEFloat64", 1000197000, 13),
    ("shaderRoundingModeRTZFloat16", 52, 144),
    ("shaderRoundingModeRTZFloat16", 1000197000, 14),
    ("shaderRoundingModeRTZFloat32", 52, 145),
    ("shaderRoundingModeRTZFloat32", 1000197000, 15),
    ("shaderRoundingModeRTZFloat64", 52, 146),
    ("shaderRoundingModeRTZFloat64", 1000197000, 16),
    ("shaderSampledImageArrayNonUniformIndexingNative", 52, 149),
    ("shaderSampledImageArrayNonUniformIndexingNative", 1000161002, 2),
    ("shaderSignedZeroInfNanPreserveFloat16", 52, 132),
    ("shaderSignedZeroInfNanPreserveFloat16", 1000197000, 2),
    ("shaderSignedZeroInfNanPreserveFloat32", 52, 133),
    ("shaderSignedZeroInfNanPreserveFloat32", 1000197000, 3),
    ("shaderSignedZeroInfNanPreserveFloat64", 52, 134),
    ("shaderSignedZeroInfNanPreserveFloat64", 1000197000, 4),
    ("shaderStorageBufferArrayNonUniformIndexingNative", 52, 150),
    ("shaderStorageBufferArrayNonUniformIndexingNative", 1000161002, 3),
    ("shaderStorageImageArrayNonUniformIndexingNative", 52, 151),
    ("shaderStorageImageArrayNonUniformIndexingNative", 1000161002, 4),
    ("shaderStorageTensorArrayNonUniformIndexingNative", 1000460004, 16),
    ("shaderTileImageCoherentReadAccelerated", 1000395001, 0),
    ("shaderTileImageReadFromHelperInvocation", 1000395001, 2),
    ("shaderTileImageReadSampleFromPixelRateInvocation", 1000395001, 1),
    ("shaderUniformBufferArrayNonUniformIndexingNative", 52, 148),
    ("shaderUniformBufferArrayNonUniformIndexingNative", 1000161002, 1),
    ("sparseDescriptorHeaps", 1000135008, 32),
    ("storageTexelBufferOffsetSingleTexelAlignment", 54, 42),
    ("storageTexelBufferOffsetSingleTexelAlignment", 1000281001, 2),
    ("subgroupQuadOperationsInAllStages", 50, 15),
    ("subsampledCoarseReconstructionEarlyAccess", 1000332001, 1),
    ("subsampledLoads", 1000332001, 0),
    ("supportsNonZeroFirstInstance", 56, 2),
    ("supportsNonZeroFirstInstance", 1000525000, 1),
    ("tileBufferTransfers", 1000547001, 1),
    ("transformFeedbackDraw", 1000028001, 10),
    ("transformFeedbackPreservesTriangleFanProvokingVertex", 1000254002, 1),
    ("transformFeedbackQueries", 1000028001, 7),
    ("transformFeedbackRasterizationStreamSelect", 1000028001, 9),
    ("transformFeedbackStreamsLinesTriangles", 1000028001, 8),
    ("triStripVertexOrderIndependentOfProvokingVertex", 1000322000, 0),
    ("uniformTexelBufferOffsetSingleTexelAlignment", 54, 46),
    ("uniformTexelBufferOffsetSingleTexelAlignment", 1000281001, 6),
    ("variableSampleLocations", 1000143003, 6),
];

/// Each of those structures by `sType`: its size, the Vulkan 1.x and the extensions with it.
#[rustfmt::skip]
pub static STRUCTURES: &[(i32, u16, Option<u32>, &[&CStr])] = &[
    (49, 64, Some(2), &[]), // VkPhysicalDeviceVulkan11Features
    (50, 112, Some(2), &[]), // VkPhysicalDeviceVulkan11Properties
    (51, 208, Some(2), &[]), // VkPhysicalDeviceVulkan12Features
    (52, 736, Some(2), &[]), // VkPhysicalDeviceVulkan12Properties
    (53, 80, Some(3), &[]), // VkPhysicalDeviceVulkan13Features
    (54, 216, Some(3), &[]), // VkPhysicalDeviceVulkan13Properties
    (55, 104, Some(4), &[]), // VkPhysicalDeviceVulkan14Features
    (56, 144, Some(4), &[]), // VkPhysicalDeviceVulkan14Properties
    (1000028000, 24, None, &[c"VK_EXT_transform_feedback"]), // VkPhysicalDeviceTransformFeedbackFeaturesEXT
    (1000028001, 64, None, &[c"VK_EXT_transform_feedback"]), // VkPhysicalDeviceTransformFeedbackPropertiesEXT
    (1000044003, 24, Some(3), &[]), // VkPhysicalDeviceDynamicRenderingFeatures
    (1000050000, 24, None, &[c"VK_NV_corner_sampled_image"]), // VkPhysicalDeviceCornerSampledImageFeaturesNV
    (1000053001, 32, Some(1), &[]), // VkPhysicalDeviceMultiviewFeatures
    (1000059000, 240, Some(1), &[]), // VkPhysicalDeviceFeatures2
    (1000063000, 24, Some(1), &[]), // VkPhysicalDeviceShaderDrawParametersFeatures
    (1000066000, 24, Some(3), &[]), // VkPhysicalDeviceTextureCompressionASTCHDRFeatures
    (1000067001, 24, None, &[c"VK_EXT_astc_decode_mode"]), // VkPhysicalDeviceASTCDecodeFeaturesEXT
    (1000068001, 24, Some(4), &[c"VK_EXT_pipeline_robustness"]), // VkPhysicalDevicePipelineRobustnessFeatures
    (1000071004, 64, Some(1), &[]), // VkPhysicalDeviceIDProperties
    (1000081001, 24, None, &[c"VK_EXT_conditional_rendering"]), // VkPhysicalDeviceConditionalRenderingFeaturesEXT
    (1000082000, 24, Some(2), &[]), // VkPhysicalDeviceShaderFloat16Int8Features
    (1000083000, 32, Some(1), &[]), // VkPhysicalDevice16BitStorageFeatures
    (1000094000, 32, Some(1), &[]), // VkPhysicalDeviceSubgroupProperties
    (1000097000, 24, None, &[c"VK_NVX_multiview_per_view_attributes"]), // VkPhysicalDeviceMultiviewPerViewAttributesPropertiesNVX
    (1000101000, 56, None, &[c"VK_EXT_conservative_rasterization"]), // VkPhysicalDeviceConservativeRasterizationPropertiesEXT
    (1000102000, 24, None, &[c"VK_EXT_depth_clip_enable"]), // VkPhysicalDeviceDepthClipEnableFeaturesEXT
    (1000108000, 24, Some(2), &[]), // VkPhysicalDeviceImagelessFramebufferFeatures
    (1000110000, 24, None, &[c"VK_IMG_relaxed_line_rasterization"]), // VkPhysicalDeviceRelaxedLineRasterizationFeaturesIMG
    (1000116000, 24, None, &[c"VK_KHR_performance_query"]), // VkPhysicalDevicePerformanceQueryFeaturesKHR
    (1000116001, 24, None, &[c"VK_KHR_performance_query"]), // VkPhysicalDevicePerformanceQueryPropertiesKHR
    (1000120000, 24, Some(1), &[]), // VkPhysicalDeviceVariablePointersFeatures
    (1000130000, 24, Some(2), &[]), // VkPhysicalDeviceSamplerFilterMinmaxProperties
    (1000134000, 24, None, &[c"VK_AMDX_shader_enqueue"]), // VkPhysicalDeviceShaderEnqueueFeaturesAMDX
    (1000135008, 152, None, &[c"VK_EXT_descriptor_heap"]), // VkPhysicalDeviceDescriptorHeapPropertiesEXT
    (1000135009, 24, None, &[c"VK_EXT_descriptor_heap"]), // VkPhysicalDeviceDescriptorHeapFeaturesEXT
    (1000138000, 24, Some(3), &[]), // VkPhysicalDeviceInlineUniformBlockFeatures
    (1000141000, 32, None, &[c"VK_KHR_shader_bfloat16"]), // VkPhysicalDeviceShaderBfloat16FeaturesKHR
    (1000143003, 48, None, &[c"VK_EXT_sample_locations"]), // VkPhysicalDeviceSampleLocationsPropertiesEXT
    (1000145001, 24, Some(1), &[]), // VkPhysicalDeviceProtectedMemoryFeatures
    (1000145002, 24, Some(1), &[]), // VkPhysicalDeviceProtectedMemoryProperties
    (1000148000, 24, None, &[c"VK_EXT_blend_operation_advanced"]), // VkPhysicalDeviceBlendOperationAdvancedFeaturesEXT
    (1000148001, 40, None, &[c"VK_EXT_blend_operation_advanced"]), // VkPhysicalDeviceBlendOperationAdvancedPropertiesEXT
    (1000150013, 40, None, &[c"VK_KHR_acceleration_structure"]), // VkPhysicalDeviceAccelerationStructureFeaturesKHR
    (1000154000, 24, None, &[c"VK_NV_shader_sm_builtins"]), // VkPhysicalDeviceShaderSMBuiltinsFeaturesNV
    (1000156004, 24, Some(1), &[]), // VkPhysicalDeviceSamplerYcbcrConversionFeatures
    (1000161001, 96, Some(2), &[]), // VkPhysicalDeviceDescriptorIndexingFeatures
    (1000161002, 112, Some(2), &[]), // VkPhysicalDeviceDescriptorIndexingProperties
    (1000163000, 80, None, &[c"VK_KHR_portability_subset"]), // VkPhysicalDevicePortabilitySubsetFeaturesKHR
    (1000164001, 24, None, &[c"VK_NV_shading_rate_image"]), // VkPhysicalDeviceShadingRateImageFeaturesNV
    (1000166000, 24, None, &[c"VK_NV_representative_fragment_test"]), // VkPhysicalDeviceRepresentativeFragmentTestFeaturesNV
    (1000175000, 24, Some(2), &[]), // VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures
    (1000177000, 32, Some(2), &[]), // VkPhysicalDevice8BitStorageFeatures
    (1000180000, 24, Some(2), &[]), // VkPhysicalDeviceShaderAtomicInt64Features
    (1000181000, 24, None, &[c"VK_KHR_shader_clock"]), // VkPhysicalDeviceShaderClockFeaturesKHR
    (1000190002, 24, Some(4), &[c"VK_EXT_vertex_attribute_divisor", c"VK_KHR_vertex_attribute_divisor"]), // VkPhysicalDeviceVertexAttributeDivisorFeatures
    (1000197000, 88, Some(2), &[]), // VkPhysicalDeviceFloatControlsProperties
    (1000199000, 32, Some(2), &[]), // VkPhysicalDeviceDepthStencilResolveProperties
    (1000201000, 24, None, &[c"VK_KHR_compute_shader_derivatives"]), // VkPhysicalDeviceComputeShaderDerivativesFeaturesKHR
    (1000203000, 24, None, &[c"VK_KHR_fragment_shader_barycentric"]), // VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR
    (1000204000, 24, None, &[c"VK_NV_shader_image_footprint"]), // VkPhysicalDeviceShaderImageFootprintFeaturesNV
    (1000205002, 24, None, &[c"VK_NV_scissor_exclusive"]), // VkPhysicalDeviceExclusiveScissorFeaturesNV
    (1000207000, 24, Some(2), &[]), // VkPhysicalDeviceTimelineSemaphoreFeatures
    (1000208000, 32, None, &[c"VK_EXT_present_timing"]), // VkPhysicalDevicePresentTimingFeaturesEXT
    (1000209000, 24, None, &[c"VK_INTEL_shader_integer_functions2"]), // VkPhysicalDeviceShaderIntegerFunctions2FeaturesINTEL
    (1000211000, 32, Some(2), &[]), // VkPhysicalDeviceVulkanMemoryModelFeatures
    (1000215000, 24, Some(3), &[]), // VkPhysicalDeviceShaderTerminateInvocationFeatures
    (1000218000, 32, None, &[c"VK_EXT_fragment_density_map"]), // VkPhysicalDeviceFragmentDensityMapFeaturesEXT
    (1000218001, 40, None, &[c"VK_EXT_fragment_density_map"]), // VkPhysicalDeviceFragmentDensityMapPropertiesEXT
    (1000221000, 24, Some(2), &[]), // VkPhysicalDeviceScalarBlockLayoutFeatures
    (1000225002, 24, Some(3), &[]), // VkPhysicalDeviceSubgroupSizeControlFeatures
    (1000226002, 96, None, &[c"VK_KHR_fragment_shading_rate"]), // VkPhysicalDeviceFragmentShadingRatePropertiesKHR
    (1000226003, 32, None, &[c"VK_KHR_fragment_shading_rate"]), // VkPhysicalDeviceFragmentShadingRateFeaturesKHR
    (1000229000, 24, None, &[c"VK_AMD_device_coherent_memory"]), // VkPhysicalDeviceCoherentMemoryFeaturesAMD
    (1000232000, 24, Some(4), &[c"VK_KHR_dynamic_rendering_local_read"]), // VkPhysicalDeviceDynamicRenderingLocalReadFeatures
    (1000234000, 24, None, &[c"VK_EXT_shader_image_atomic_int64"]), // VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT
    (1000235000, 24, None, &[c"VK_KHR_shader_quad_control"]), // VkPhysicalDeviceShaderQuadControlFeaturesKHR
    (1000238000, 24, None, &[c"VK_EXT_memory_priority"]), // VkPhysicalDeviceMemoryPriorityFeaturesEXT
    (1000240000, 24, None, &[c"VK_NV_dedicated_allocation_image_aliasing"]), // VkPhysicalDeviceDedicatedAllocationImageAliasingFeaturesNV
    (1000241000, 24, Some(2), &[]), // VkPhysicalDeviceSeparateDepthStencilLayoutsFeatures
    (1000248000, 24, None, &[c"VK_KHR_present_wait"]), // VkPhysicalDevicePresentWaitFeaturesKHR
    (1000250000, 24, None, &[c"VK_NV_coverage_reduction_mode"]), // VkPhysicalDeviceCoverageReductionModeFeaturesNV
    (1000251000, 32, None, &[c"VK_EXT_fragment_shader_interlock"]), // VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT
    (1000252000, 24, None, &[c"VK_EXT_ycbcr_image_arrays"]), // VkPhysicalDeviceYcbcrImageArraysFeaturesEXT
    (1000253000, 24, Some(2), &[]), // VkPhysicalDeviceUniformBufferStandardLayoutFeatures
    (1000254000, 24, None, &[c"VK_EXT_provoking_vertex"]), // VkPhysicalDeviceProvokingVertexFeaturesEXT
    (1000254002, 24, None, &[c"VK_EXT_provoking_vertex"]), // VkPhysicalDeviceProvokingVertexPropertiesEXT
    (1000257000, 32, Some(2), &[]), // VkPhysicalDeviceBufferDeviceAddressFeatures
    (1000259000, 40, Some(4), &[c"VK_EXT_line_rasterization", c"VK_KHR_line_rasterization"]), // VkPhysicalDeviceLineRasterizationFeatures
    (1000260000, 64, None, &[c"VK_EXT_shader_atomic_float"]), // VkPhysicalDeviceShaderAtomicFloatFeaturesEXT
    (1000261000, 24, Some(2), &[]), // VkPhysicalDeviceHostQueryResetFeatures
    (1000265000, 24, Some(4), &[c"VK_EXT_index_type_uint8", c"VK_KHR_index_type_uint8"]), // VkPhysicalDeviceIndexTypeUint8Features
    (1000267000, 24, None, &[c"VK_EXT_extended_dynamic_state"]), // VkPhysicalDeviceExtendedDynamicStateFeaturesEXT
    (1000269000, 24, None, &[c"VK_KHR_pipeline_executable_properties"]), // VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR
    (1000270000, 24, Some(4), &[c"VK_EXT_host_image_copy"]), // VkPhysicalDeviceHostImageCopyFeatures
    (1000270001, 72, Some(4), &[c"VK_EXT_host_image_copy"]), // VkPhysicalDeviceHostImageCopyProperties
    (1000272000, 32, None, &[c"VK_EXT_map_memory_placed"]), // VkPhysicalDeviceMapMemoryPlacedFeaturesEXT
    (1000273000, 64, None, &[c"VK_EXT_shader_atomic_float2"]), // VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT
    (1000275000, 24, None, &[c"VK_EXT_swapchain_maintenance1", c"VK_KHR_swapchain_maintenance1"]), // VkPhysicalDeviceSwapchainMaintenance1FeaturesKHR
    (1000276000, 24, Some(3), &[]), // VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures
    (1000278000, 24, None, &[c"VK_NV_inherited_viewport_scissor"]), // VkPhysicalDeviceInheritedViewportScissorFeaturesNV
    (1000280000, 24, Some(3), &[]), // VkPhysicalDeviceShaderIntegerDotProductFeatures
    (1000280001, 136, Some(3), &[]), // VkPhysicalDeviceShaderIntegerDotProductProperties
    (1000281000, 24, None, &[c"VK_EXT_texel_buffer_alignment"]), // VkPhysicalDeviceTexelBufferAlignmentFeaturesEXT
    (1000281001, 48, Some(3), &[]), // VkPhysicalDeviceTexelBufferAlignmentProperties
    (1000283000, 32, None, &[c"VK_EXT_depth_bias_control"]), // VkPhysicalDeviceDepthBiasControlFeaturesEXT
    (1000284000, 24, None, &[c"VK_EXT_device_memory_report"]), // VkPhysicalDeviceDeviceMemoryReportFeaturesEXT
    (1000286000, 32, None, &[c"VK_EXT_robustness2", c"VK_KHR_robustness2"]), // VkPhysicalDeviceRobustness2FeaturesKHR
    (1000287002, 24, None, &[c"VK_EXT_custom_border_color"]), // VkPhysicalDeviceCustomBorderColorFeaturesEXT
    (1000288000, 24, None, &[c"VK_EXT_texture_compression_astc_3d"]), // VkPhysicalDeviceTextureCompressionASTC3DFeaturesEXT
    (1000292000, 24, None, &[c"VK_NV_present_barrier"]), // VkPhysicalDevicePresentBarrierFeaturesNV
    (1000294001, 24, None, &[c"VK_KHR_present_id"]), // VkPhysicalDevicePresentIdFeaturesKHR
    (1000295000, 24, Some(3), &[]), // VkPhysicalDevicePrivateDataFeatures
    (1000297000, 24, Some(3), &[]), // VkPhysicalDevicePipelineCreationCacheControlFeatures
    (1000300000, 24, None, &[c"VK_NV_device_diagnostics_config"]), // VkPhysicalDeviceDiagnosticsConfigFeaturesNV
    (1000307003, 24, None, &[c"VK_NV_cuda_kernel_launch"]), // VkPhysicalDeviceCudaKernelLaunchFeaturesNV
    (1000309000, 72, None, &[c"VK_QCOM_tile_shading"]), // VkPhysicalDeviceTileShadingFeaturesQCOM
    (1000309001, 40, None, &[c"VK_QCOM_tile_shading"]), // VkPhysicalDeviceTileShadingPropertiesQCOM
    (1000314007, 24, Some(3), &[]), // VkPhysicalDeviceSynchronization2Features
    (1000316000, 256, None, &[c"VK_EXT_descriptor_buffer"]), // VkPhysicalDeviceDescriptorBufferPropertiesEXT
    (1000316002, 32, None, &[c"VK_EXT_descriptor_buffer"]), // VkPhysicalDeviceDescriptorBufferFeaturesEXT
    (1000320000, 24, None, &[c"VK_EXT_graphics_pipeline_library"]), // VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT
    (1000320001, 24, None, &[c"VK_EXT_graphics_pipeline_library"]), // VkPhysicalDeviceGraphicsPipelineLibraryPropertiesEXT
    (1000321000, 24, None, &[c"VK_AMD_shader_early_and_late_fragment_tests"]), // VkPhysicalDeviceShaderEarlyAndLateFragmentTestsFeaturesAMD
    (1000322000, 24, None, &[c"VK_KHR_fragment_shader_barycentric"]), // VkPhysicalDeviceFragmentShaderBarycentricPropertiesKHR
    (1000323000, 24, None, &[c"VK_KHR_shader_subgroup_uniform_control_flow"]), // VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR
    (1000325000, 24, Some(3), &[]), // VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures
    (1000326001, 32, None, &[c"VK_NV_fragment_shading_rate_enums"]), // VkPhysicalDeviceFragmentShadingRateEnumsFeaturesNV
    (1000327001, 24, None, &[c"VK_NV_ray_tracing_motion_blur"]), // VkPhysicalDeviceRayTracingMotionBlurFeaturesNV
    (1000328000, 40, None, &[c"VK_EXT_mesh_shader"]), // VkPhysicalDeviceMeshShaderFeaturesEXT
    (1000328001, 160, None, &[c"VK_EXT_mesh_shader"]), // VkPhysicalDeviceMeshShaderPropertiesEXT
    (1000330000, 24, None, &[c"VK_EXT_ycbcr_2plane_444_formats"]), // VkPhysicalDeviceYcbcr2Plane444FormatsFeaturesEXT
    (1000332000, 24, None, &[c"VK_EXT_fragment_density_map2"]), // VkPhysicalDeviceFragmentDensityMap2FeaturesEXT
    (1000332001, 32, None, &[c"VK_EXT_fragment_density_map2"]), // VkPhysicalDeviceFragmentDensityMap2PropertiesEXT
    (1000335000, 24, Some(3), &[]), // VkPhysicalDeviceImageRobustnessFeatures
    (1000336000, 32, None, &[c"VK_KHR_workgroup_memory_explicit_layout"]), // VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR
    (1000338000, 24, None, &[c"VK_EXT_image_compression_control"]), // VkPhysicalDeviceImageCompressionControlFeaturesEXT
    (1000339000, 24, None, &[c"VK_EXT_attachment_feedback_loop_layout"]), // VkPhysicalDeviceAttachmentFeedbackLoopLayoutFeaturesEXT
    (1000340000, 24, None, &[c"VK_EXT_4444_formats"]), // VkPhysicalDevice4444FormatsFeaturesEXT
    (1000341000, 24, None, &[c"VK_EXT_device_fault"]), // VkPhysicalDeviceFaultFeaturesEXT
    (1000342000, 32, None, &[c"VK_EXT_rasterization_order_attachment_access"]), // VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT
    (1000344000, 24, None, &[c"VK_EXT_rgba10x6_formats"]), // VkPhysicalDeviceRGBA10X6FormatsFeaturesEXT
    (1000347000, 40, None, &[c"VK_KHR_ray_tracing_pipeline"]), // VkPhysicalDeviceRayTracingPipelineFeaturesKHR
    (1000348013, 24, None, &[c"VK_KHR_ray_query"]), // VkPhysicalDeviceRayQueryFeaturesKHR
    (1000351000, 24, None, &[c"VK_EXT_mutable_descriptor_type", c"VK_VALVE_mutable_descriptor_type"]), // VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT
    (1000352000, 24, None, &[c"VK_EXT_vertex_input_dynamic_state"]), // VkPhysicalDeviceVertexInputDynamicStateFeaturesEXT
    (1000353000, 56, None, &[c"VK_EXT_physical_device_drm"]), // VkPhysicalDeviceDrmPropertiesEXT
    (1000354000, 24, None, &[c"VK_EXT_device_address_binding_report"]), // VkPhysicalDeviceAddressBindingReportFeaturesEXT
    (1000355000, 24, None, &[c"VK_EXT_depth_clip_control"]), // VkPhysicalDeviceDepthClipControlFeaturesEXT
    (1000356000, 24, None, &[c"VK_EXT_primitive_topology_list_restart"]), // VkPhysicalDevicePrimitiveTopologyListRestartFeaturesEXT
    (1000361000, 24, None, &[c"VK_EXT_present_mode_fifo_latest_ready", c"VK_KHR_present_mode_fifo_latest_ready"]), // VkPhysicalDevicePresentModeFifoLatestReadyFeaturesKHR
    (1000369001, 24, None, &[c"VK_HUAWEI_subpass_shading"]), // VkPhysicalDeviceSubpassShadingFeaturesHUAWEI
    (1000370000, 24, None, &[c"VK_HUAWEI_invocation_mask"]), // VkPhysicalDeviceInvocationMaskFeaturesHUAWEI
    (1000371001, 24, None, &[c"VK_NV_external_memory_rdma"]), // VkPhysicalDeviceExternalMemoryRDMAFeaturesNV
    (1000372001, 24, None, &[c"VK_EXT_pipeline_properties"]), // VkPhysicalDevicePipelinePropertiesFeaturesEXT
    (1000375000, 24, None, &[c"VK_EXT_frame_boundary"]), // VkPhysicalDeviceFrameBoundaryFeaturesEXT
    (1000376000, 24, None, &[c"VK_EXT_multisampled_render_to_single_sampled"]), // VkPhysicalDeviceMultisampledRenderToSingleSampledFeaturesEXT
    (1000377000, 32, None, &[c"VK_EXT_extended_dynamic_state2"]), // VkPhysicalDeviceExtendedDynamicState2FeaturesEXT
    (1000381000, 24, None, &[c"VK_EXT_color_write_enable"]), // VkPhysicalDeviceColorWriteEnableFeaturesEXT
    (1000382000, 32, None, &[c"VK_EXT_primitives_generated_query"]), // VkPhysicalDevicePrimitivesGeneratedQueryFeaturesEXT
    (1000386000, 24, None, &[c"VK_KHR_ray_tracing_maintenance1"]), // VkPhysicalDeviceRayTracingMaintenance1FeaturesKHR
    (1000387000, 24, None, &[c"VK_KHR_shader_untyped_pointers"]), // VkPhysicalDeviceShaderUntypedPointersFeaturesKHR
    (1000388000, 24, Some(4), &[c"VK_EXT_global_priority_query", c"VK_KHR_global_priority"]), // VkPhysicalDeviceGlobalPriorityQueryFeatures
    (1000390000, 24, None, &[c"VK_VALVE_video_encode_rgb_conversion"]), // VkPhysicalDeviceVideoEncodeRgbConversionFeaturesVALVE
    (1000391000, 24, None, &[c"VK_EXT_image_view_min_lod"]), // VkPhysicalDeviceImageViewMinLodFeaturesEXT
    (1000392000, 24, None, &[c"VK_EXT_multi_draw"]), // VkPhysicalDeviceMultiDrawFeaturesEXT
    (1000393000, 24, None, &[c"VK_EXT_image_2d_view_of_3d"]), // VkPhysicalDeviceImage2DViewOf3DFeaturesEXT
    (1000395000, 32, None, &[c"VK_EXT_shader_tile_image"]), // VkPhysicalDeviceShaderTileImageFeaturesEXT
    (1000395001, 32, None, &[c"VK_EXT_shader_tile_image"]), // VkPhysicalDeviceShaderTileImagePropertiesEXT
    (1000396005, 32, None, &[c"VK_EXT_opacity_micromap"]), // VkPhysicalDeviceOpacityMicromapFeaturesEXT
    (1000404000, 24, None, &[c"VK_HUAWEI_cluster_culling_shader"]), // VkPhysicalDeviceClusterCullingShaderFeaturesHUAWEI
    (1000411000, 24, None, &[c"VK_EXT_border_color_swizzle"]), // VkPhysicalDeviceBorderColorSwizzleFeaturesEXT
    (1000412000, 24, None, &[c"VK_EXT_pageable_device_local_memory"]), // VkPhysicalDevicePageableDeviceLocalMemoryFeaturesEXT
    (1000413000, 24, Some(3), &[]), // VkPhysicalDeviceMaintenance4Features
    (1000416000, 24, Some(4), &[c"VK_KHR_shader_subgroup_rotate"]), // VkPhysicalDeviceShaderSubgroupRotateFeatures
    (1000417001, 24, None, &[c"VK_ARM_scheduling_controls"]), // VkPhysicalDeviceSchedulingControlsFeaturesARM
    (1000418000, 24, None, &[c"VK_EXT_image_sliced_view_of_3d"]), // VkPhysicalDeviceImageSlicedViewOf3DFeaturesEXT
    (1000420000, 24, None, &[c"VK_VALVE_descriptor_set_host_mapping"]), // VkPhysicalDeviceDescriptorSetHostMappingFeaturesVALVE
    (1000421000, 24, None, &[c"VK_EXT_depth_clamp_zero_one", c"VK_KHR_depth_clamp_zero_one"]), // VkPhysicalDeviceDepthClampZeroOneFeaturesKHR
    (1000422000, 24, None, &[c"VK_EXT_non_seamless_cube_map"]), // VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT
    (1000424000, 24, None, &[c"VK_ARM_render_pass_striped"]), // VkPhysicalDeviceRenderPassStripedFeaturesARM
    (1000425000, 24, None, &[c"VK_EXT_fragment_density_map_offset"]), // VkPhysicalDeviceFragmentDensityMapOffsetFeaturesEXT
    (1000426000, 24, None, &[c"VK_NV_copy_memory_indirect"]), // VkPhysicalDeviceCopyMemoryIndirectFeaturesNV
    (1000427000, 24, None, &[c"VK_EXT_memory_decompression"]), // VkPhysicalDeviceMemoryDecompressionFeaturesEXT
    (1000428000, 32, None, &[c"VK_NV_device_generated_commands_compute"]), // VkPhysicalDeviceDeviceGeneratedCommandsComputeFeaturesNV
    (1000429008, 24, None, &[c"VK_NV_ray_tracing_linear_swept_spheres"]), // VkPhysicalDeviceRayTracingLinearSweptSpheresFeaturesNV
    (1000430000, 24, None, &[c"VK_NV_linear_color_attachment"]), // VkPhysicalDeviceLinearColorAttachmentFeaturesNV
    (1000434000, 24, None, &[c"VK_KHR_shader_maximal_reconvergence"]), // VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
    (1000437000, 24, None, &[c"VK_EXT_image_compression_control_swapchain"]), // VkPhysicalDeviceImageCompressionControlSwapchainFeaturesEXT
    (1000440000, 32, None, &[c"VK_QCOM_image_processing"]), // VkPhysicalDeviceImageProcessingFeaturesQCOM
    (1000451000, 32, None, &[c"VK_EXT_nested_command_buffer"]), // VkPhysicalDeviceNestedCommandBufferFeaturesEXT
    (1000455000, 144, None, &[c"VK_EXT_extended_dynamic_state3"]), // VkPhysicalDeviceExtendedDynamicState3FeaturesEXT
    (1000455001, 24, None, &[c"VK_EXT_extended_dynamic_state3"]), // VkPhysicalDeviceExtendedDynamicState3PropertiesEXT
    (1000458000, 24, None, &[c"VK_EXT_subpass_merge_feedback"]), // VkPhysicalDeviceSubpassMergeFeedbackFeaturesEXT
    (1000460004, 88, None, &[c"VK_ARM_tensors"]), // VkPhysicalDeviceTensorPropertiesARM
    (1000460009, 40, None, &[c"VK_ARM_tensors"]), // VkPhysicalDeviceTensorFeaturesARM
    (1000460018, 24, None, &[c"VK_ARM_tensors"]), // VkPhysicalDeviceDescriptorBufferTensorFeaturesARM
    (1000462000, 24, None, &[c"VK_EXT_shader_module_identifier"]), // VkPhysicalDeviceShaderModuleIdentifierFeaturesEXT
    (1000464000, 24, None, &[c"VK_NV_optical_flow"]), // VkPhysicalDeviceOpticalFlowFeaturesNV
    (1000464001, 64, None, &[c"VK_NV_optical_flow"]), // VkPhysicalDeviceOpticalFlowPropertiesNV
    (1000465000, 24, None, &[c"VK_EXT_legacy_dithering"]), // VkPhysicalDeviceLegacyDitheringFeaturesEXT
    (1000466000, 24, Some(4), &[c"VK_EXT_pipeline_protected_access"]), // VkPhysicalDevicePipelineProtectedAccessFeatures
    (1000468000, 24, None, &[c"VK_ANDROID_external_format_resolve"]), // VkPhysicalDeviceExternalFormatResolveFeaturesANDROID
    (1000468001, 32, None, &[c"VK_ANDROID_external_format_resolve"]), // VkPhysicalDeviceExternalFormatResolvePropertiesANDROID
    (1000470000, 24, Some(4), &[c"VK_KHR_maintenance5"]), // VkPhysicalDeviceMaintenance5Features
    (1000470001, 40, Some(4), &[c"VK_KHR_maintenance5"]), // VkPhysicalDeviceMaintenance5Properties
    (1000476000, 24, None, &[c"VK_AMD_anti_lag"]), // VkPhysicalDeviceAntiLagFeaturesAMD
    (1000478000, 24, None, &[c"VK_AMDX_dense_geometry_format"]), // VkPhysicalDeviceDenseGeometryFormatFeaturesAMDX
    (1000479002, 24, None, &[c"VK_KHR_present_id2"]), // VkPhysicalDevicePresentId2FeaturesKHR
    (1000480001, 24, None, &[c"VK_KHR_present_wait2"]), // VkPhysicalDevicePresentWait2FeaturesKHR
    (1000481000, 24, None, &[c"VK_KHR_ray_tracing_position_fetch"]), // VkPhysicalDeviceRayTracingPositionFetchFeaturesKHR
    (1000482000, 24, None, &[c"VK_EXT_shader_object"]), // VkPhysicalDeviceShaderObjectFeaturesEXT
    (1000483000, 24, None, &[c"VK_KHR_pipeline_binary"]), // VkPhysicalDevicePipelineBinaryFeaturesKHR
    (1000483004, 40, None, &[c"VK_KHR_pipeline_binary"]), // VkPhysicalDevicePipelineBinaryPropertiesKHR
    (1000484000, 24, None, &[c"VK_QCOM_tile_properties"]), // VkPhysicalDeviceTilePropertiesFeaturesQCOM
    (1000485000, 24, None, &[c"VK_SEC_amigo_profiling"]), // VkPhysicalDeviceAmigoProfilingFeaturesSEC
    (1000488000, 24, None, &[c"VK_QCOM_multiview_per_view_viewports"]), // VkPhysicalDeviceMultiviewPerViewViewportsFeaturesQCOM
    (1000490000, 24, None, &[c"VK_NV_ray_tracing_invocation_reorder"]), // VkPhysicalDeviceRayTracingInvocationReorderFeaturesNV
    (1000491000, 24, None, &[c"VK_NV_cooperative_vector"]), // VkPhysicalDeviceCooperativeVectorFeaturesNV
    (1000491001, 32, None, &[c"VK_NV_cooperative_vector"]), // VkPhysicalDeviceCooperativeVectorPropertiesNV
    (1000492000, 24, None, &[c"VK_NV_extended_sparse_address_space"]), // VkPhysicalDeviceExtendedSparseAddressSpaceFeaturesNV
    (1000495000, 24, None, &[c"VK_EXT_legacy_vertex_attributes"]), // VkPhysicalDeviceLegacyVertexAttributesFeaturesEXT
    (1000495001, 24, None, &[c"VK_EXT_legacy_vertex_attributes"]), // VkPhysicalDeviceLegacyVertexAttributesPropertiesEXT
    (1000497000, 24, None, &[c"VK_ARM_shader_core_builtins"]), // VkPhysicalDeviceShaderCoreBuiltinsFeaturesARM
    (1000498000, 24, None, &[c"VK_EXT_pipeline_library_group_handles"]), // VkPhysicalDevicePipelineLibraryGroupHandlesFeaturesEXT
    (1000499000, 24, None, &[c"VK_EXT_dynamic_rendering_unused_attachments"]), // VkPhysicalDeviceDynamicRenderingUnusedAttachmentsFeaturesEXT
    (1000504000, 24, None, &[c"VK_KHR_internally_synchronized_queues"]), // VkPhysicalDeviceInternallySynchronizedQueuesFeaturesKHR
    (1000506000, 24, None, &[c"VK_KHR_cooperative_matrix"]), // VkPhysicalDeviceCooperativeMatrixFeaturesKHR
    (1000507006, 40, None, &[c"VK_ARM_data_graph"]), // VkPhysicalDeviceDataGraphFeaturesARM
    (1000510000, 24, None, &[c"VK_QCOM_multiview_per_view_render_areas"]), // VkPhysicalDeviceMultiviewPerViewRenderAreasFeaturesQCOM
    (1000511000, 24, None, &[c"VK_KHR_compute_shader_derivatives"]), // VkPhysicalDeviceComputeShaderDerivativesPropertiesKHR
    (1000513004, 24, None, &[c"VK_KHR_video_encode_av1"]), // VkPhysicalDeviceVideoEncodeAV1FeaturesKHR
    (1000514000, 24, None, &[c"VK_KHR_video_decode_vp9"]), // VkPhysicalDeviceVideoDecodeVP9FeaturesKHR
    (1000515000, 24, None, &[c"VK_KHR_video_maintenance1"]), // VkPhysicalDeviceVideoMaintenance1FeaturesKHR
    (1000516000, 24, None, &[c"VK_NV_per_stage_descriptor_set"]), // VkPhysicalDevicePerStageDescriptorSetFeaturesNV
    (1000518000, 24, None, &[c"VK_QCOM_image_processing2"]), // VkPhysicalDeviceImageProcessing2FeaturesQCOM
    (1000519001, 24, None, &[c"VK_QCOM_filter_cubic_weights"]), // VkPhysicalDeviceCubicWeightsFeaturesQCOM
    (1000520000, 24, None, &[c"VK_QCOM_ycbcr_degamma"]), // VkPhysicalDeviceYcbcrDegammaFeaturesQCOM
    (1000521000, 24, None, &[c"VK_QCOM_filter_cubic_clamp"]), // VkPhysicalDeviceCubicClampFeaturesQCOM
    (1000524000, 24, None, &[c"VK_EXT_attachment_feedback_loop_dynamic_state"]), // VkPhysicalDeviceAttachmentFeedbackLoopDynamicStateFeaturesEXT
    (1000525000, 24, Some(4), &[c"VK_KHR_vertex_attribute_divisor"]), // VkPhysicalDeviceVertexAttributeDivisorProperties
    (1000527000, 24, None, &[c"VK_KHR_unified_image_layouts"]), // VkPhysicalDeviceUnifiedImageLayoutsFeaturesKHR
    (1000528000, 24, Some(4), &[c"VK_KHR_shader_float_controls2"]), // VkPhysicalDeviceShaderFloatControls2Features
    (1000529004, 24, None, &[c"VK_QNX_external_memory_screen_buffer"]), // VkPhysicalDeviceExternalMemoryScreenBufferFeaturesQNX
    (1000544000, 24, Some(4), &[c"VK_KHR_shader_expect_assume"]), // VkPhysicalDeviceShaderExpectAssumeFeatures
    (1000545000, 24, Some(4), &[c"VK_KHR_maintenance6"]), // VkPhysicalDeviceMaintenance6Features
    (1000545001, 32, Some(4), &[c"VK_KHR_maintenance6"]), // VkPhysicalDeviceMaintenance6Properties
    (1000546000, 24, None, &[c"VK_NV_descriptor_pool_overallocation"]), // VkPhysicalDeviceDescriptorPoolOverallocationFeaturesNV
    (1000547000, 24, None, &[c"VK_QCOM_tile_memory_heap"]), // VkPhysicalDeviceTileMemoryHeapFeaturesQCOM
    (1000547001, 24, None, &[c"VK_QCOM_tile_memory_heap"]), // VkPhysicalDeviceTileMemoryHeapPropertiesQCOM
    (1000549000, 24, None, &[c"VK_KHR_copy_memory_indirect"]), // VkPhysicalDeviceCopyMemoryIndirectFeaturesKHR
    (1000552004, 24, None, &[c"VK_KHR_video_encode_intra_refresh"]), // VkPhysicalDeviceVideoEncodeIntraRefreshFeaturesKHR
    (1000553009, 24, None, &[c"VK_KHR_video_encode_quantization_map"]), // VkPhysicalDeviceVideoEncodeQuantizationMapFeaturesKHR
    (1000555000, 24, None, &[c"VK_NV_raw_access_chains"]), // VkPhysicalDeviceRawAccessChainsFeaturesNV
    (1000558000, 24, None, &[c"VK_KHR_shader_relaxed_extended_instruction"]), // VkPhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR
    (1000559000, 24, None, &[c"VK_NV_command_buffer_inheritance"]), // VkPhysicalDeviceCommandBufferInheritanceFeaturesNV
    (1000562000, 24, None, &[c"VK_KHR_maintenance7"]), // VkPhysicalDeviceMaintenance7FeaturesKHR
    (1000562001, 48, None, &[c"VK_KHR_maintenance7"]), // VkPhysicalDeviceMaintenance7PropertiesKHR
    (1000563000, 24, None, &[c"VK_NV_shader_atomic_float16_vector"]), // VkPhysicalDeviceShaderAtomicFloat16VectorFeaturesNV
    (1000564000, 24, None, &[c"VK_EXT_shader_replicated_composites"]), // VkPhysicalDeviceShaderReplicatedCompositesFeaturesEXT
    (1000567000, 24, None, &[c"VK_EXT_shader_float8"]), // VkPhysicalDeviceShaderFloat8FeaturesEXT
    (1000568000, 24, None, &[c"VK_NV_ray_tracing_validation"]), // VkPhysicalDeviceRayTracingValidationFeaturesNV
    (1000569000, 24, None, &[c"VK_NV_cluster_acceleration_structure"]), // VkPhysicalDeviceClusterAccelerationStructureFeaturesNV
    (1000570000, 24, None, &[c"VK_NV_partitioned_acceleration_structure"]), // VkPhysicalDevicePartitionedAccelerationStructureFeaturesNV
    (1000572000, 24, None, &[c"VK_EXT_device_generated_commands"]), // VkPhysicalDeviceDeviceGeneratedCommandsFeaturesEXT
    (1000572001, 64, None, &[c"VK_EXT_device_generated_commands"]), // VkPhysicalDeviceDeviceGeneratedCommandsPropertiesEXT
    (1000574000, 24, None, &[c"VK_KHR_maintenance8"]), // VkPhysicalDeviceMaintenance8FeaturesKHR
    (1000575000, 24, None, &[c"VK_MESA_image_alignment_control"]), // VkPhysicalDeviceImageAlignmentControlFeaturesMESA
    (1000579000, 32, None, &[c"VK_KHR_shader_fma"]), // VkPhysicalDeviceShaderFmaFeaturesKHR
    (1000580001, 24, None, &[c"VK_NV_push_constant_bank"]), // VkPhysicalDevicePushConstantBankFeaturesNV
    (1000581000, 24, None, &[c"VK_EXT_ray_tracing_invocation_reorder"]), // VkPhysicalDeviceRayTracingInvocationReorderFeaturesEXT
    (1000582000, 24, None, &[c"VK_EXT_depth_clamp_control"]), // VkPhysicalDeviceDepthClampControlFeaturesEXT
    (1000584000, 24, None, &[c"VK_KHR_maintenance9"]), // VkPhysicalDeviceMaintenance9FeaturesKHR
    (1000584001, 24, None, &[c"VK_KHR_maintenance9"]), // VkPhysicalDeviceMaintenance9PropertiesKHR
    (1000586000, 24, None, &[c"VK_KHR_video_maintenance2"]), // VkPhysicalDeviceVideoMaintenance2FeaturesKHR
    (1000590000, 24, None, &[c"VK_HUAWEI_hdr_vivid"]), // VkPhysicalDeviceHdrVividFeaturesHUAWEI
    (1000593000, 48, None, &[c"VK_NV_cooperative_matrix2"]), // VkPhysicalDeviceCooperativeMatrix2FeaturesNV
    (1000596000, 24, None, &[c"VK_ARM_pipeline_opacity_micromap"]), // VkPhysicalDevicePipelineOpacityMicromapFeaturesARM
    (1000605000, 24, None, &[c"VK_ARM_performance_counters_by_region"]), // VkPhysicalDevicePerformanceCountersByRegionFeaturesARM
    (1000605001, 40, None, &[c"VK_ARM_performance_counters_by_region"]), // VkPhysicalDevicePerformanceCountersByRegionPropertiesARM
    (1000608000, 24, None, &[c"VK_EXT_vertex_attribute_robustness"]), // VkPhysicalDeviceVertexAttributeRobustnessFeaturesEXT
    (1000609000, 24, None, &[c"VK_ARM_format_pack"]), // VkPhysicalDeviceFormatPackFeaturesARM
    (1000611000, 24, None, &[c"VK_VALVE_fragment_density_map_layered"]), // VkPhysicalDeviceFragmentDensityMapLayeredFeaturesVALVE
    (1000613001, 24, None, &[c"VK_NV_present_metering"]), // VkPhysicalDevicePresentMeteringFeaturesNV
    (1000620000, 24, None, &[c"VK_EXT_zero_initialize_device_memory"]), // VkPhysicalDeviceZeroInitializeDeviceMemoryFeaturesEXT
    (1000627000, 24, None, &[c"VK_EXT_shader_64bit_indexing"]), // VkPhysicalDeviceShader64BitIndexingFeaturesEXT
    (1000628000, 24, None, &[c"VK_EXT_custom_resolve"]), // VkPhysicalDeviceCustomResolveFeaturesEXT
    (1000629000, 24, None, &[c"VK_QCOM_data_graph_model"]), // VkPhysicalDeviceDataGraphModelFeaturesQCOM
    (1000630000, 24, None, &[c"VK_KHR_maintenance10"]), // VkPhysicalDeviceMaintenance10FeaturesKHR
    (1000630001, 32, None, &[c"VK_KHR_maintenance10"]), // VkPhysicalDeviceMaintenance10PropertiesKHR
    (1000635000, 24, None, &[c"VK_EXT_shader_long_vector"]), // VkPhysicalDeviceShaderLongVectorFeaturesEXT
    (1000637000, 24, None, &[c"VK_SEC_pipeline_cache_incremental_mode"]), // VkPhysicalDevicePipelineCacheIncrementalModeFeaturesSEC
    (1000642000, 24, None, &[c"VK_EXT_shader_uniform_buffer_unsized_array"]), // VkPhysicalDeviceShaderUniformBufferUnsizedArrayFeaturesEXT
    (1000645001, 24, None, &[c"VK_NV_compute_occupancy_priority"]), // VkPhysicalDeviceComputeOccupancyPriorityFeaturesNV
    (1000662000, 24, None, &[c"VK_EXT_shader_subgroup_partitioned"]), // VkPhysicalDeviceShaderSubgroupPartitionedFeaturesEXT
    (1000673000, 32, None, &[c"VK_VALVE_shader_mixed_float_dot_product"]), // VkPhysicalDeviceShaderMixedFloatDotProductFeaturesVALVE
];

/// `VkSubgroupFeatureFlagBits`
#[rustfmt::skip]
pub static SUBGROUP_OPERATIONS: &[(&str, u32)] = &[
    ("VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", 0x4),
    ("VK_SUBGROUP_FEATURE_BALLOT_BIT", 0x8),
    ("VK_SUBGROUP_FEATURE_BASIC_BIT", 0x1),
    ("VK_SUBGROUP_FEATURE_CLUSTERED_BIT", 0x40),
    ("VK_SUBGROUP_FEATURE_PARTITIONED_BIT_EXT", 0x100),
    ("VK_SUBGROUP_FEATURE_QUAD_BIT", 0x80),
    ("VK_SUBGROUP_FEATURE_ROTATE_BIT", 0x200),
    ("VK_SUBGROUP_FEATURE_ROTATE_CLUSTERED_BIT", 0x400),
    ("VK_SUBGROUP_FEATURE_SHUFFLE_BIT", 0x10),
    ("VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT", 0x20),
    ("VK_SUBGROUP_FEATURE_VOTE_BIT", 0x2),
];
