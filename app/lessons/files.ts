import { hasPublicFile, readPublicFile } from '../saved/public-files';
import { LESSONS_FOLDER, type Lesson, type LessonCard } from './lesson';

async function readJson<T>(path: string): Promise<T> {
  return JSON.parse(await (await readPublicFile(`${LESSONS_FOLDER}/${path}`)).text()) as T;
}

/** The offline page leaves out large files, and with them their lessons. */
export async function readCards(): Promise<LessonCard[]> {
  const cards = await readJson<LessonCard[]>('index.json');
  return cards.filter(({ file }) => hasPublicFile(`${LESSONS_FOLDER}/${file}`));
}

export function readLesson(card: LessonCard): Promise<Lesson> {
  return readJson(card.file);
}

export function readLessonFiles(paths: string[]): Promise<File[]> {
  return Promise.all(
    paths.map(async (path) => {
      const name = path.slice(path.lastIndexOf('/') + 1).replace(/\.gz$/, '');
      return new File([await readPublicFile(`${LESSONS_FOLDER}/${path}`)], name);
    }),
  );
}
