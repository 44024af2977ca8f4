import { type Colouring, judgeColour } from './colour.rules.js';
import { IMAGE_OBJECT, isInvisible, objectsOn, TEXT_OBJECT } from './page-objects.js';
import type { Handle, Pdfium } from './pdfium.js';
import { withPicture } from './render.js';

/** 50 dots to the inch on A4. */
const SURVEY_PX = 585;

/** An FPDF_IMAGEOBJ_METADATA, and where its colour space is. */
const METADATA_BYTES = 28;
const COLOUR_SPACE_AT = 20;
/** DeviceGray and CalGray. */
const GREY_SPACES = [1, 4];

/** Finds how much colour pages have. */
export class ColourSurvey {
  private readonly metadata: Handle;

  constructor(private readonly pdfium: Pdfium) {
    this.metadata = pdfium.allocate(METADATA_BYTES);
  }

  of(page: Handle): Colouring {
    if (this.isGreyScan(page)) return 'grey';
    return withPicture(this.pdfium, page, SURVEY_PX, ({ pixels }) => judgeColour(pixels));
  }

  /** Such a page need not be decoded, which would be nearly all the work on a scanned book. */
  private isGreyScan(page: Handle): boolean {
    for (const object of objectsOn(this.pdfium, page)) {
      const type = this.pdfium.api.FPDFPageObj_GetType(object);
      if (type === TEXT_OBJECT && isInvisible(this.pdfium, object)) continue;
      if (type !== IMAGE_OBJECT || !this.isGreyImage(object, page)) return false;
    }
    return true;
  }

  private isGreyImage(image: Handle, page: Handle): boolean {
    if (!this.pdfium.api.FPDFImageObj_GetImageMetadata(image, page, this.metadata)) return false;
    const [space] = this.pdfium.bytesAt(this.metadata + COLOUR_SPACE_AT, 1);
    return GREY_SPACES.some((grey) => grey === space);
  }
}
