import CALSA
import Glibc
import System
import Touch

/// An open ALSA stream of 16-bit stereo. One thread uses it.
package final class PlaybackDevice {
    /// Waits in a row that moved no sound, after which the card counts as dead.
    private static let patience: Int = 8
    private static let waitMilliseconds: CInt = 250

    private let handle: OpaquePointer

    /// alsa-lib divides the `buffer` into four periods, and converts for a card with another rate or format.
    package init(name: String, rate: Int, buffer: Interval) throws(SystemError) {
        pond_alsa_hush()
        var opened: OpaquePointer?
        // Otherwise, opening a card that another program holds would wait for it.
        var result = snd_pcm_open(&opened, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK)
        guard result >= 0, let opened else { throw SystemError(-result) }
        result = snd_pcm_set_params(
            opened, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 2, UInt32(rate), 1,
            UInt32(buffer.nanoseconds / 1000))
        guard result >= 0 else {
            snd_pcm_close(opened)
            throw SystemError(-result)
        }
        handle = opened
    }

    deinit { snd_pcm_close(handle) }

    /// Returns once the card has taken them all, with the number of times that it had run dry and was started again.
    package func write(_ samples: [Int16]) throws(SystemError) -> Int {
        var written = 0
        var underruns = 0
        var stalls = 0
        while written < samples.count {
            var result = samples.withUnsafeBufferPointer {
                snd_pcm_writei(handle, $0.baseAddress?.advanced(by: written), UInt(($0.count - written) / 2))
            }
            if result > 0 {
                written += 2 * result
                stalls = 0
                continue
            }
            stalls += 1
            guard stalls <= Self.patience else { throw SystemError(ETIMEDOUT) }
            if result == 0 || result == -EAGAIN { result = Int(snd_pcm_wait(handle, Self.waitMilliseconds)) }
            if result == -EPIPE || result == -ESTRPIPE {
                underruns += 1
                result = Int(snd_pcm_prepare(handle))
            }
            if result < 0 && result != -EINTR { throw SystemError(CInt(-result)) }
        }
        return underruns
    }
}
