#if arch(x86_64)
    import Raster

    // Declared here, so that the water's loops are compiled for AVX2.
    extension AVX2Kernel: WaterKernel {}
#endif
