import {
  clip,
  concatTransformationMatrix,
  drawObject,
  endPath,
  fill,
  type PDFDocument,
  PDFName,
  type PDFOperator,
  type PDFRef,
  PDFStream,
  popGraphicsState,
  pushGraphicsState,
  rectangle,
  setFillingGrayscaleColor,
  setGraphicsState,
} from '@cantoo/pdf-lib';
import { Rejected, type Rejection } from '../conversion/rejection.js';
import {
  type Box,
  cropBox,
  fit,
  fitCard,
  isSideways,
  type Matrix,
  sidewaysMatrix,
  type Size,
  slotsOf,
} from '../layout/geometry.rules.js';
import { type Arrangement, type Cell, type Run, sidesOf } from '../layout/run.rules.js';
import type { Form } from './gather.js';

/** The entries of a page's dictionary. Copies of a side share the objects in them. */
export type Side = Readonly<Record<string, PDFRef | number>>;

const NOT_CARD_SHAPED: Rejection = {
  code: 'not_card_shaped',
  message:
    "A picture of the ID card shows more than the card, so its size is unknown. Crop it to the card's edges.",
};

/** Draws source pages onto the sides of the paper. */
export class Imposition {
  constructor(
    private readonly pdf: PDFDocument,
    private readonly formOf: (cell: Cell) => Form,
    private readonly paper: Size,
    private readonly colour: boolean,
  ) {}

  /** Of one copy. */
  sidesOf(run: Run): Side[] {
    const { arrangement } = run;
    const isHeldSideways = (cells: readonly Cell[]): boolean =>
      isSideways(arrangement, cells.map(this.formOf));
    // Several to a side are all read the same way up.
    const forAll = arrangement === 1 ? undefined : isHeldSideways(run.cells);
    return sidesOf(run).map((cells) =>
      this.draw(cells, arrangement, forAll ?? isHeldSideways(cells)),
    );
  }

  private draw(cells: readonly Cell[], arrangement: Arrangement, sideways: boolean): Side {
    const { context } = this.pdf;
    const slots = slotsOf(arrangement, this.paper, sideways);
    // A side that costs the black-and-white price is grey, even in a colour job.
    const inColour = this.colour && cells.some(({ colour }) => colour);
    const greyed = inColour ? [] : cells.filter(({ tinted }) => tinted);
    for (const cell of greyed) this.makeGroup(this.formOf(cell));

    const operators = [
      ...(greyed.length > 0 ? this.whitePaper() : []),
      ...(sideways ? [concatTransformationMatrix(...sidewaysMatrix(this.paper))] : []),
      ...slots.flatMap((slot, index) => {
        const cell = cells[index];
        return cell ? this.place(cell, `P${index}`, slot, arrangement, greyed.includes(cell)) : [];
      }),
    ];
    const forms = cells.map((cell, index) => [`P${index}`, this.formOf(cell).ref] as const);
    const resources = {
      XObject: Object.fromEntries(forms),
      ...(greyed.length > 0 && { ExtGState: { Grey: { BM: 'Luminosity' } } }),
    };
    const greySpace = { S: 'Transparency', CS: 'DeviceGray' };
    return {
      Contents: context.register(context.stream(operators.join('\n'))),
      Resources: context.register(context.obj(resources)),
      Rotate: sideways ? 90 : 0,
      ...(greyed.length > 0 && { Group: context.register(context.obj(greySpace)) }),
    };
  }

  private place(
    cell: Cell,
    name: string,
    slot: Box,
    arrangement: Arrangement,
    greyed: boolean,
  ): PDFOperator[] {
    const shown = cropBox(this.formOf(cell), cell.crop);
    const matrix: Matrix | undefined =
      arrangement === 'card'
        ? fitCard(shown, slot)
        : fit(shown, slot, cell.picture || arrangement !== 1);
    if (!matrix) throw new Rejected(NOT_CARD_SHAPED);
    return [
      pushGraphicsState(),
      concatTransformationMatrix(...matrix),
      rectangle(shown.x, shown.y, shown.width, shown.height),
      clip(),
      endPath(),
      ...(greyed ? [setGraphicsState('Grey')] : []),
      drawObject(name),
      popGraphicsState(),
    ];
  }

  /**
   * A page that lends only its luminosity to white paper is grey, with its text still sharp and no
   * picture decoded. A printer too old to blend draws the page as it is, so nothing is ever lost.
   */
  private whitePaper(): PDFOperator[] {
    const whole = rectangle(0, 0, this.paper.width, this.paper.height);
    return [pushGraphicsState(), setFillingGrayscaleColor(1), whole, fill(), popGraphicsState()];
  }

  /** So that the page is blended as a whole, whatever blending it sets for its own parts. */
  private makeGroup({ ref }: Form): void {
    const { context } = this.pdf;
    const group = context.obj({ S: 'Transparency', I: true });
    context.lookup(ref, PDFStream).dict.set(PDFName.of('Group'), group);
  }
}
