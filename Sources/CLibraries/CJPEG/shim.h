// libjpeg reports a fault by a jump, which must not cross Swift's frames, so its calls are made here.
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>
// Its message numbers depend on the configuration that jpeglib.h reads.
#include <jerror.h>

typedef struct {
    int width, height;
    /// 3 for RGB, 4 for CMYK.
    int channels;
    bool failed;
    bool reached_end_of_file;
    char message[JMSG_LENGTH_MAX];
} pond_jpeg_result;

typedef struct {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    pond_jpeg_result *result;
} pond_jpeg_job;

static inline void pond_jpeg_fail(j_common_ptr info) {
    pond_jpeg_job *job = info->client_data;
    info->err->format_message(info, job->result->message);
    longjmp(job->escape, 1);
}

// Many cameras write small faults that do no harm, but lost data would show as grey.
static inline void pond_jpeg_warn(j_common_ptr info, int level) {
    pond_jpeg_job *job = info->client_data;
    switch (info->err->msg_code) {
    case JWRN_JPEG_EOF:
        job->result->reached_end_of_file = true;
        break;
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
#ifdef D_ARITH_CODING_SUPPORTED
    case JWRN_ARITH_BAD_CODE:
#endif
        pond_jpeg_fail(info);
    }
}

// Each scan is a pass over the whole picture, so a small file of many could take hours.
static inline void pond_jpeg_limit_scans(j_common_ptr info) {
    pond_jpeg_job *job = info->client_data;
    if (job->info.input_scan_number <= 500) return;
    snprintf(job->result->message, JMSG_LENGTH_MAX, "it has more than 500 scans");
    longjmp(job->escape, 1);
}

// A file that is cut between two scans, or in arithmetic coding, runs out with no warning of lost data.
static inline bool pond_jpeg_may_lack_data(j_decompress_ptr info) {
    for (int component = 0; component < info->num_components; component++) {
        if (!info->comp_info[component].quant_table) return true;
        for (int index = 0; info->progressive_mode && index < DCTSIZE2; index++) {
            if (info->coef_bits[component][index] != 0) return true;
        }
    }
    return info->arith_code;
}

static inline bool pond_jpeg_run(
    pond_jpeg_job *job, const unsigned char *bytes, size_t length, int eighths, unsigned char *samples, size_t capacity
) {
    j_decompress_ptr info = &job->info;
    if (setjmp(job->escape)) return false;
    jpeg_create_decompress(info);
    info->progress = &job->progress;
    jpeg_mem_src(info, bytes, length);
    jpeg_read_header(info, TRUE);
    info->out_color_space = info->num_components == 4 ? JCS_CMYK : JCS_RGB;
    info->scale_num = eighths;
    info->scale_denom = 8;
    jpeg_calc_output_dimensions(info);
    job->result->width = info->output_width;
    job->result->height = info->output_height;
    job->result->channels = info->output_components;
    if (!samples) return true;
    size_t pitch = (size_t)info->output_width * info->output_components;
    if (pitch * info->output_height > capacity) return false;
    jpeg_start_decompress(info);
    while (info->output_scanline < info->output_height) {
        JSAMPROW row = samples + pitch * info->output_scanline;
        if (jpeg_read_scanlines(info, &row, 1) != 1) return false;
    }
    return !(job->result->reached_end_of_file && pond_jpeg_may_lack_data(info));
}

/// Decodes every row at a scale of `eighths` / 8. With no `samples`, it reads the header alone.
static inline pond_jpeg_result pond_jpeg_decode(
    const unsigned char *bytes, size_t length, int eighths, unsigned char *samples, size_t capacity
) {
    pond_jpeg_result result = {0};
    pond_jpeg_job job = {.result = &result, .progress.progress_monitor = pond_jpeg_limit_scans};
    job.info.err = jpeg_std_error(&job.errors);
    job.info.client_data = &job;
    job.errors.error_exit = pond_jpeg_fail;
    job.errors.emit_message = pond_jpeg_warn;
    result.failed = !pond_jpeg_run(&job, bytes, length, eighths, samples, capacity);
    jpeg_destroy_decompress(&job.info);
    return result;
}

static inline void pond_jpeg_give_up(j_common_ptr info) { longjmp(*(jmp_buf *)info->client_data, 1); }

/// Writes rows of RGB to `file`, with colour at the full resolution: thin rings would lose theirs.
static inline bool pond_jpeg_encode(const unsigned char *samples, int width, int height, int quality, FILE *file) {
    struct jpeg_compress_struct info = {0};
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    info.err = jpeg_std_error(&errors);
    info.client_data = &escape;
    errors.error_exit = pond_jpeg_give_up;
    if (setjmp(escape)) {
        jpeg_destroy_compress(&info);
        return false;
    }
    jpeg_create_compress(&info);
    jpeg_stdio_dest(&info, file);
    info.image_width = width;
    info.image_height = height;
    info.input_components = 3;
    info.in_color_space = JCS_RGB;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, quality, TRUE);
    info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&info, TRUE);
    while (info.next_scanline < info.image_height) {
        JSAMPROW row = (JSAMPROW)samples + (size_t)info.next_scanline * width * 3;
        jpeg_write_scanlines(&info, &row, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return true;
}
