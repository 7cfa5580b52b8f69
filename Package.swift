// swift-tools-version: 6.0
import PackageDescription

func library(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

// The manifest runs on the build machine, so a cross-build for arm64 has to say that it is one.
#if arch(x86_64)
    let buildsForIntel: Bool = Context.environment["POND_CROSS_ARM64"] == nil
#else
    let buildsForIntel: Bool = false
#endif

// Unsafe flags stop others from depending on a target by version, so no library product links RasterAVX2.
// Every CPU with AVX2 shuffles bytes in one step, which LLVM splits into two unless it is told so.
let clangAVX2: [String] = [
    "-mavx2", "-mfma", "-Xclang", "-target-feature", "-Xclang", "+fast-variable-perlane-shuffle",
]
let avx2: [SwiftSetting] = buildsForIntel ? [.unsafeFlags(clangAVX2.flatMap { ["-Xcc", $0] })] : []

// For the modules that draw nothing, whose size matters more than their speed.
let small: [SwiftSetting] = [.unsafeFlags(["-Osize"], .when(configuration: .release))]

let package = Package(
    name: "Pond",
    products: [
        .executable(name: "pond", targets: ["pond"]),
        .library(name: "Raster", targets: ["Raster"]),
        .library(name: "Touch", targets: ["Touch"]),
        .library(name: "Scenes", targets: ["Scenes"]),
    ],
    targets: [
        .target(name: "Raster"),
        .target(name: "RasterAVX2", dependencies: ["Raster"], swiftSettings: avx2),
        .target(name: "Touch"),
        .target(name: "Scanning", dependencies: ["Touch"]),
        .target(name: "Recordings", dependencies: ["Touch", "Scanning", "CYaml"]),
        .target(name: "Scenes", dependencies: ["Raster", "Touch"]),
        .target(name: "Sound", dependencies: ["Scenes", "Touch"]),
        .target(name: "System", dependencies: ["Raster", "Touch", "CLinux", "CSQLite"]),
        .target(
            name: "Devices",
            dependencies: ["System", "Raster", "Touch", "CLinux", "CDRM", "CEvdev", "CUdev", "CSystemd", "CALSA"]),
        .target(
            name: "Network", dependencies: ["System", "Touch", "CLinux", "CLo", "CMosquitto", "CMicrohttpd", "CGnuTLS"]),
        .target(name: "Config", dependencies: ["System", "Scenes", "Sound", "Scanning", "CIni"], swiftSettings: small),
        // The engine decides, and opens no device or socket: it may not depend on Devices or Network.
        .target(name: "Engine", dependencies: ["Scenes", "Config", "Media"]),
        .target(
            name: "Services", dependencies: ["Engine", "Sound", "Devices", "Network", "Recordings"],
            swiftSettings: small),
        .target(name: "Tools", dependencies: ["Services", "RasterAVX2"]),
        .target(
            name: "Media",
            dependencies: ["System", "Raster", "CSpng", "CJPEG", "CPictures", "CGettext", "CPango", "CQRencode"]),
        .executableTarget(name: "pond", dependencies: ["Tools"], swiftSettings: small),

        .target(name: "Support", dependencies: ["Tools"], path: "Tests/Support"),
        .testTarget(name: "RasterTests", dependencies: ["Support"]),
        .testTarget(name: "TouchTests", dependencies: ["Support"]),
        .testTarget(name: "ScanningTests", dependencies: ["Support"]),
        .testTarget(name: "NetworkTests", dependencies: ["Support"]),
        .testTarget(name: "WebTests", dependencies: ["Support"]),
        .testTarget(name: "ScenesTests", dependencies: ["Support"]),
        .testTarget(name: "SoundTests", dependencies: ["Support"]),
        .testTarget(name: "ConfigTests", dependencies: ["Support", "pond"]),
        .testTarget(name: "DaemonTests", dependencies: ["Support", "CAllocations"]),
        .target(name: "CAllocations", path: "Tests/CAllocations"),
        .testTarget(name: "CommandTests", dependencies: ["Support", "pond"]),
        // Without package access, it sees no more of the library than a user does.
        .testTarget(
            name: "ReleaseTests", dependencies: ["pond", "Raster", "Touch", "Scenes"], exclude: ["Fixtures"],
            packageAccess: false),

        .systemLibrary(name: "CLinux", path: "Sources/CLibraries/CLinux"),
        .systemLibrary(name: "CGettext", path: "Sources/CLibraries/CGettext", providers: [.apt(["libgettextpo-dev"])]),
        // Headers only: pkg-config would link the libraries, which are opened at their first use.
        .systemLibrary(
            name: "CPictures", path: "Sources/CLibraries/CPictures",
            providers: [.apt(["libarchive-dev", "libheif-dev", "libwebp-dev", "liblcms2-dev"])]),
        .systemLibrary(
            name: "CMosquitto", path: "Sources/CLibraries/CMosquitto", providers: [.apt(["libmosquitto-dev"])]),
        library("CDRM", pkgConfig: "libdrm", apt: "libdrm-dev"),
        library("CEvdev", pkgConfig: "libevdev", apt: "libevdev-dev"),
        library("CUdev", pkgConfig: "libudev", apt: "libudev-dev"),
        library("CSystemd", pkgConfig: "libsystemd", apt: "libsystemd-dev"),
        library("CALSA", pkgConfig: "alsa", apt: "libasound2-dev"),
        library("CMicrohttpd", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev"),
        library("CGnuTLS", pkgConfig: "gnutls", apt: "libgnutls28-dev"),
        library("CQRencode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        library("CLo", pkgConfig: "liblo", apt: "liblo-dev"),
        library("CIni", pkgConfig: "inih", apt: "libinih-dev"),
        library("CSpng", pkgConfig: "spng", apt: "libspng-dev"),
        library("CJPEG", pkgConfig: "libjpeg", apt: "libjpeg-dev"),
        library("CYaml", pkgConfig: "yaml-0.1", apt: "libyaml-dev"),
        library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
        library("CPango", pkgConfig: "pangoft2", apt: "libpango1.0-dev"),
    ]
)

// Only on request, so that `swift build` and `swift test` need no SDL2. Its pkg-config file has a flag that SwiftPM
// warns of, and none that is needed.
if Context.environment["POND_PREVIEW"] != nil {
    package.products.append(.executable(name: "pond-preview", targets: ["pond-preview"]))
    package.targets += [
        .executableTarget(name: "pond-preview", dependencies: ["Tools", "CSDL2"]),
        .systemLibrary(name: "CSDL2", path: "Sources/CLibraries/CSDL2"),
    ]
}

// It needs libFuzzer, so it links only the way Scripts/fuzz builds it.
if Context.environment["POND_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "Fuzz", dependencies: ["Services"], path: "Tests/Fuzz", exclude: ["seeds"]))
}

// Measuring programs, which the scripts ask for by name so that nobody else has to build them.
if let name = Context.environment["POND_INSTRUMENT"] {
    package.targets.append(.executableTarget(name: name, dependencies: ["Support"], path: "Tests/\(name)"))
}
