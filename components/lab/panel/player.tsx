import { useEffect, useRef, type ReactNode } from 'react';
import { plural } from '@/lib/lab/format';
import type { Playback } from '../run/use-playback';
import { ActionButton } from './action-button';
import styles from './player.module.css';

interface ControlsProps {
  isPlaying: boolean;
  position: number;
  end: number;
  step?: number;
  time: string;
  totalTime: string;
  about: string;
  onPlaying: (isPlaying: boolean) => void;
  onSeek: (position: number) => void;
  onClose: () => void;
}

export function PlayerControls(props: ControlsProps): ReactNode {
  const { isPlaying, position, end, step, time, totalTime, about } = props;
  const playButton = useRef<HTMLButtonElement>(null);
  // The button that opened the recording is gone.
  useEffect(() => playButton.current?.focus({ preventScroll: true }), []);
  return (
    <>
      <div role="group" aria-label="Recorded run" className={styles.player}>
        <ActionButton
          ref={playButton}
          className="primary"
          onPress={() => props.onPlaying(!isPlaying)}
        >
          {isPlaying ? 'Pause' : 'Play'}
        </ActionButton>
        <input
          type="range"
          aria-label="Position in the recording"
          aria-valuetext={`${time} of ${totalTime}`}
          max={end}
          step={step}
          value={position}
          onChange={({ target }) => props.onSeek(target.valueAsNumber)}
        />
        <span aria-hidden>{time}</span>
        <ActionButton onPress={props.onClose}>Close</ActionButton>
      </div>
      <p className={styles.about}>{about}</p>
    </>
  );
}

interface Props {
  playback: Playback;
  /** How to get a broker, for the controls that need one. */
  wayToLive: string;
  onClose: () => void;
}

export function Player({ playback, wayToLive, onClose }: Props): ReactNode {
  const { recording, index, isPlaying } = playback;
  if (!recording) return null;

  const { frames, kafkaVersion, machine } = recording;
  const timeAt = (at: number): string =>
    `${(((frames.at(at)?.elapsedMs ?? 0) - (frames[0]?.elapsedMs ?? 0)) / 1_000).toFixed(1)} s`;
  return (
    <PlayerControls
      isPlaying={isPlaying}
      position={index}
      end={frames.length - 1}
      time={timeAt(index)}
      totalTime={timeAt(-1)}
      about={`A real run on Kafka ${kafkaVersion}, with ${plural(machine.cores, 'core')} and ${machine.memoryGb} GB. The controls need a live broker. ${wayToLive}`}
      onPlaying={playback.setPlaying}
      onSeek={playback.seek}
      onClose={onClose}
    />
  );
}
