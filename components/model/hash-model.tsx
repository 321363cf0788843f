import { useState, type ReactNode } from 'react';
import { range } from 'd3-array';
import { formatCount } from '@/lib/lab/format';
import { murmur2 } from '@/lib/lab/murmur2';
import { TextField } from '../lab/panel/choices';
import { useSlider } from './controls';
import { ModelFrame, WIDTH } from './frame';
import { At } from './shapes';

const OTHER_HASHES = range(1, 13).map((number) => murmur2(`user-${number}`));

export function HashModel(): ReactNode {
  const [key, setKey] = useState('user-42');
  const [count, slider] = useSlider('Partitions', { initial: 4, min: 2, max: 8 });
  const hash = murmur2(key);
  const pitch = WIDTH / count;
  const xOf = (ofKey: number): number => ((ofKey % count) + 0.5) * pitch;
  return (
    <ModelFrame
      title="from a key to its partition"
      height={140}
      caption={`This key hashes to ${formatCount(hash)}. Divided by ${count}, that leaves ${hash % count}, so it always goes to partition ${hash % count}. The grey dots are twelve other keys.`}
      controls={
        <>
          <TextField
            label="Type a key"
            value={key}
            maxLength={60}
            autoCapitalize="off"
            spellCheck={false}
            onChange={setKey}
          />
          {slider}
        </>
      }
    >
      <text className="strong start" x={28} y={14}>
        {`key → hash ${formatCount(hash)} → ÷ ${count} leaves ${hash % count}`}
      </text>
      <path className="wire" d={`M180 24C180 48 ${xOf(hash)} 30 ${xOf(hash)} 56`} />
      {range(count).map((partition) => (
        <g
          key={`${partition} of ${count}`}
          transform={`translate(${(partition + 0.5) * pitch} 56)`}
        >
          <rect
            className={partition === hash % count ? 'cell' : 'track'}
            {...{ x: 3 - pitch / 2, width: pitch - 6, height: 68, rx: 5 }}
          />
          <text className="note" y={81}>
            {count > 5 ? partition : `partition ${partition}`}
          </text>
        </g>
      ))}
      {OTHER_HASHES.map((other, index) => {
        const place = OTHER_HASHES.slice(0, index).filter(
          (each) => xOf(each) === xOf(other),
        ).length;
        return (
          <At
            key={other}
            x={xOf(other) + 11 * ((place % 3) - 1)}
            y={115 - 11 * Math.floor(place / 3)}
          >
            <circle className="note" r={3.5} opacity={0.55} />
          </At>
        );
      })}
      <At x={xOf(hash)} y={71}>
        <circle r={8} />
      </At>
    </ModelFrame>
  );
}
