import { attachmentOf, type FilePart, type Part, type PicturePart } from "../../src/core/content.js";

/** Saved and never opened here, so that a file from someone else's run cannot act as part of this page. */
function FileLink({ part }: { part: FilePart }) {
  const { filename, base64 } = attachmentOf(part);
  return (
    <a class="button" download={filename} href={`data:application/octet-stream;base64,${base64}`}>
      Save {filename}
    </a>
  );
}

const isAttachment = (part: Part): part is FilePart | PicturePart => part.type !== "text";

export function Attachments({ parts }: { parts: readonly Part[] }) {
  return (
    <div class="attachments">
      {parts
        .filter(isAttachment)
        .map((part, index) =>
          part.type === "file" ? (
            <FileLink part={part} />
          ) : (
            <img src={part.image_url.url} alt={`Page ${index + 1} of the prompt`} />
          ),
        )}
    </div>
  );
}
