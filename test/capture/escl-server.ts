// A loopback eSCL scanner. escl.test.ts checks it against sane-airscan, a client that we did not write.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sharp from "sharp";

const NAMESPACES =
  'xmlns:scan="http://schemas.hp.com/imaging/escl/2011/05/03" xmlns:pwg="http://www.pwg.org/schemas/2010/12/sm"';

function inputCaps(name: string, height: number) {
  const resolutions = [100, 200, 400].map(
    (dpi) =>
      `<scan:DiscreteResolution><scan:XResolution>${dpi}</scan:XResolution><scan:YResolution>${dpi}</scan:YResolution></scan:DiscreteResolution>`,
  );
  return `<scan:${name}>
    <scan:MinWidth>16</scan:MinWidth><scan:MaxWidth>2550</scan:MaxWidth>
    <scan:MinHeight>16</scan:MinHeight><scan:MaxHeight>${height}</scan:MaxHeight>
    <scan:SettingProfiles><scan:SettingProfile>
      <scan:ColorModes><scan:ColorMode>Grayscale8</scan:ColorMode><scan:ColorMode>RGB24</scan:ColorMode></scan:ColorModes>
      <scan:DocumentFormats>
        <pwg:DocumentFormat>application/pdf</pwg:DocumentFormat><pwg:DocumentFormat>image/jpeg</pwg:DocumentFormat>
      </scan:DocumentFormats>
      <scan:SupportedResolutions><scan:DiscreteResolutions>${resolutions.join("")}</scan:DiscreteResolutions></scan:SupportedResolutions>
    </scan:SettingProfile></scan:SettingProfiles>
  </scan:${name}>`;
}

const CAPABILITIES = `<?xml version="1.0" encoding="UTF-8"?>
<scan:ScannerCapabilities ${NAMESPACES}>
  <pwg:Version>2.6</pwg:Version><pwg:MakeAndModel>Loopback MFP</pwg:MakeAndModel>
  <scan:Platen>${inputCaps("PlatenInputCaps", 3508)}</scan:Platen>
  <scan:Adf>${inputCaps("AdfSimplexInputCaps", 36_000)}${inputCaps("AdfDuplexInputCaps", 4200)}</scan:Adf>
</scan:ScannerCapabilities>`;

/** Pages differ in shade, so that their order can be seen. */
export function pageJpeg(number: number) {
  const background = { r: number * 20, g: number * 20, b: number * 20 };
  return sharp({ create: { width: 850, height: 1100, channels: 3, background } })
    .jpeg()
    .toBuffer();
}

export interface Behaviour {
  sheets?: number;
  /** After this many pages, the feeder reports `fault`. */
  faultAfter?: number;
  fault?: string;
  /** Statuses to answer the first requests for a page with. */
  stalls?: number[];
  /** After this many pages, the next never comes. */
  hangAfter?: number;
  needsLocalhost?: boolean;
  /** What it calls itself in the address of a job. Real scanners give names that do not resolve, or parse. */
  ownName?: string;
  page?(number: number): Promise<Buffer> | Buffer;
}

export async function startScanner(behaviour: Behaviour = {}) {
  const { sheets = 0, fault = "ScannerAdfJam", faultAfter, hangAfter, stalls = [], page = pageJpeg } = behaviour;
  const seen = { jobs: [] as string[], deleted: 0, sent: 0 };
  let [left, isGlass] = [sheets, false];
  const feederState = () => (seen.sent === faultAfter ? fault : left > 0 ? "ScannerAdfLoaded" : "ScannerAdfEmpty");

  const server = createServer(async (request, response) => {
    const answer = (status: number, body?: string | Buffer, type = "text/xml") =>
      response.writeHead(status, { "content-type": type }).end(body);
    switch (`${request.method} ${request.url}`) {
      case "GET /eSCL/ScannerCapabilities":
        return answer(200, CAPABILITIES);
      case "GET /eSCL/ScannerStatus": {
        const states = `<pwg:State>Idle</pwg:State><scan:AdfState>${feederState()}</scan:AdfState>`;
        return answer(200, `<scan:ScannerStatus ${NAMESPACES}>${states}</scan:ScannerStatus>`);
      }
      case "POST /eSCL/ScanJobs": {
        const settings = Buffer.concat(await request.toArray()).toString();
        if (behaviour.needsLocalhost && request.headers.host !== "localhost") return answer(403);
        seen.jobs.push(settings);
        isGlass = settings.includes(">Platen<");
        left = isGlass ? 1 : sheets * (settings.includes("<scan:Duplex>true") ? 2 : 1);
        return response
          .writeHead(201, { location: `http://${behaviour.ownName ?? request.headers.host}/eSCL/ScanJobs/7` })
          .end();
      }
      case "GET /eSCL/ScanJobs/7/NextDocument":
        if (stalls.length > 0) return answer(stalls.shift()!);
        if (seen.sent === hangAfter) return;
        if (seen.sent === faultAfter && !isGlass) return answer(409);
        if (left === 0) return answer(404);
        left--;
        return answer(200, await page(++seen.sent), "image/jpeg");
      case "DELETE /eSCL/ScanJobs/7":
        seen.deleted++;
        return answer(200);
      default:
        return answer(404);
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { port, base: `http://127.0.0.1:${port}/eSCL`, seen, close };
}
